#include "layout/cost_model.hpp"

#include "layout/schedule.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace torus {
namespace {

// Each quarter of an SM has its own registers and its own warps. A thread's come in eights.
constexpr std::int64_t quarters = 4, register_unit = 8, registers_of_a_thread = 255;
constexpr int words_per_pack = 4;  // that one instruction loads

// The most values that a node has worked out and still needs, its phase's results aside.
double most_alive_in(const Plan& plan) {
  int most = 0;
  for (int index = 0; index <= plan.last_phase(); ++index) {
    const std::vector<ValueId> work = plan.work_of(index);
    std::set<ValueId> alive;
    for (auto id = work.rbegin(); id != work.rend(); ++id) {
      alive.erase(*id);
      if (plan.arrives(*id) || std::ranges::count(plan.phases[index].inputs, *id) > 0) continue;
      for (const ValueId arg : plan.graph[*id].args)
        if (cost_of(plan.graph[arg]) > 0 && plan.graph.traits(arg).per_node) alive.insert(arg);
      most = std::max(most, static_cast<int>(alive.size()));
    }
  }
  return most;
}

}  // namespace

double overlapped(double a, double b) {
  return std::max(a, b) + coefficient::not_overlapped * std::min(a, b);
}

double operations_of(const Plan& plan) {
  const Graph& graph = plan.graph;
  double operations = 1;
  for (int index = 0; index <= plan.last_phase(); ++index) {
    const std::vector<ValueId> work = plan.work_of(index);
    std::map<int, double> passes;  // of the longest repeat at each depth
    for (const ValueId id : work) {
      if (graph[id].kind != Kind::loop) continue;
      passes[graph[id].depth] = std::max(passes[graph[id].depth], graph[id].number);
    }
    for (const ValueId id : work) {
      double cost = graph[id].kind == Kind::loop ? 0 : cost_of(graph[id]);
      for (const auto& [depth, count] : passes) cost *= graph.traits(id).open_loops >> depth != 0 ? count : 1;
      operations += cost * real(plan.phases[index].times);
    }
  }
  return operations + coefficient::per_summary_term * real(plan.summaries_per_round()) +
         coefficient::per_surveyed_field * real(std::ssize(plan.goals.surveys));
}

CostModel::CostModel(const Plan& its_plan, const GpuLimits& its_gpu)
    : plan(its_plan),
      gpu(its_gpu),
      operations(operations_of(plan)),
      words(plan.widest_held() > 4 ? 2 : 1),
      fields(plan.slots() + plan.fixed_buffers),
      slot_bytes(plan.slot_bytes()),
      state_bytes(plan.width_of(plan.output_types(plan.last_phase()))),
      fixed_bytes(plan.fixed_buffers == 0 ? 0 : plan.width_of(plan.fixed_types())),
      most_alive_(most_alive_in(plan)),
      summaries_(real(std::ssize(plan.summaries) + std::ssize(plan.rings()))) {
  for (const ValueId id : plan.graph.needed_by(plan.goals.roots())) {
    has_loops_ |= plan.graph[id].kind == Kind::loop;
    has_slow_function_ |= plan.graph[id].kind == Kind::operation && plan.graph.traits(id).per_node &&
                          cost_of(plan.graph[id]) > 1;
  }
  for (const Phase& phase : plan.phases) {
    std::map<int, Exchanged> slots;
    for (const NeighbourRead& read : phase.reads) {
      // Reads that lie far apart have no ghosts in common.
      constexpr std::int64_t near = 8;
      if (std::max({std::abs(read.offset.x), std::abs(read.offset.y), std::abs(read.offset.z)}) > near) {
        far_reads_.push_back(read.offset);
        continue;
      }
      Exchanged& slot = slots[read.slot];
      slot.has_corners |= read.offset.x != 0 && read.offset.y != 0;
      for (int axis = 0; axis < 3; ++axis) {
        slot.behind[axis] = std::max(slot.behind[axis], -read.offset[axis]);
        slot.ahead[axis] = std::max(slot.ahead[axis], read.offset[axis]);
      }
    }
    for (const ValueId ring : phase.rings) ring_axes_.push_back(plan.graph[ring].depth);
    for (const ValueId scatter : phase.scatters) shares_ += real(std::ssize(plan.graph[scatter].args));
    for (const auto& entry : slots) exchanged_.push_back(entry.second);
  }
}

CostModel::Ghosts CostModel::ghosts_of(Vec box, Vec cuts) const {
  Ghosts ghosts;
  for (const Exchanged& slot : exchanged_) {
    const auto span = [&](int axis) { return cuts[axis] > 1 ? slot.behind[axis] + slot.ahead[axis] : 0; };
    for (int axis = 0; axis < 3; ++axis)
      (axis == 0 ? ghosts.sideways : ghosts.across) += real(span(axis) * (box.volume() / box[axis]));
    if (slot.has_corners) ghosts.across += real(span(0) * span(1) * box.z);
  }
  for (const Vec offset : far_reads_) {
    double inside = 1;
    for (int axis = 0; axis < 3; ++axis)
      inside *=
          real(cuts[axis] > 1 ? std::max<std::int64_t>(0, box[axis] - std::abs(offset[axis])) : box[axis]);
    ghosts.across += real(box.volume()) - inside;
  }
  return ghosts;
}

// A few nodes are worked on at once. Where a miss would need the inputs again, the results lie beside them.
double CostModel::registers_for_temporaries(const Draft& draft) const {
  using namespace coefficient;
  const double cells = real(draft.tiling.register_tile.volume());
  return words * (std::min(cells, cells_at_once) * (std::max(0.0, most_alive_ - alive_in_base) +
                                                    (has_slow_function_ ? alive_in_function : 0)) +
                  (has_slow_function_ ? cells : 0));
}

double CostModel::registers_for_tile(const Draft& draft, double ghosts_held) const {
  using namespace coefficient;
  const double cells = real(draft.tiling.register_tile.volume());
  return base_registers +
         words * (cells * fields + ghosts_held * ghosts_of(draft.tiling.register_tile).all()) +
         (summaries_ == 0 ? 0 : for_any_summary + (per_summary + per_summed_cell * cells) * summaries_) +
         (1 + words) * shares_ + registers_for_temporaries(draft);
}

// Besides its value, each ghost has a lane, an address in shared memory and one in global memory.
int CostModel::registers_to_be_safe(const Draft& draft, int wanted) const {
  using namespace coefficient;
  const Margin margin = draft.tiling.linking == Linking::reloaded ? reloaded : staying;
  const double cells = real(draft.tiling.register_tile.volume()),
               links = ghosts_of(draft.tiling.register_tile).all();
  const double for_links = base_registers + words * (cells * fields + links) + margin.per_ghost * links;
  const double safe = std::max(margin.factor * wanted, for_links) +
                      (operations > with_slow_functions ? margin.for_slow_functions : 0);
  return static_cast<int>(kernel::round_up(static_cast<std::int64_t>(safe), register_unit));
}

int CostModel::registers_given(const Draft& draft) const {
  const std::int64_t warps = kernel::round_up(
      std::int64_t{draft.grid.blocks_per_sm} * draft.tiling.block_threads() / warp_size, quarters);
  return static_cast<int>(
      std::min(registers_of_a_thread,
               gpu.registers_per_multiprocessor / (warps * warp_size) / register_unit * register_unit));
}

std::int64_t CostModel::blocks_with(int registers, const Tiling& tiling) const {
  const std::int64_t warps =
      gpu.registers_per_multiprocessor /
      (quarters * warp_size * std::min<std::int64_t>(registers, registers_of_a_thread)) * quarters;
  return warps * warp_size / tiling.block_threads();
}

// A line of threads halves itself twice for each of its rings, and in between reads a piece from every tile
// in line.
double CostModel::ring_latency(const Tiling& tiling) const {
  double cycles = 0;
  for (const int axis : ring_axes_) {
    const std::int64_t line = tiling.threads[axis],
                       rings = tiling.register_tile.volume() / tiling.register_tile[axis];
    cycles += real(rings) * (2 * coefficient::per_ring_halving * std::log2(real(line)) +
                             coefficient::per_ring_piece * real(divide_up(tiling.tiles()[axis], line)));
  }
  return cycles;
}

CostModel::Cycles CostModel::cycles(const Draft& draft, int registers, Ghosts ghosts, double crossing) const {
  using namespace coefficient;
  const Tiling& tiling = draft.tiling;
  const double warps = draft.grid.blocks_per_sm * real(tiling.block_threads() / warp_size);
  const double cells = real(tiling.register_tile.volume());
  const double written_out = cells * operations *
                             (draft.schedule->facts.writes_out_rounds ? 2 * tiling.depth
                              : tiling.linking == Linking::reloaded   ? fetched_in_sweep
                                                                      : 1);
  const double fetching = has_loops_ ? 1 : std::max(1.0, std::sqrt(written_out / operations_in_cache));
  const double of_one_warp = cells * operations * (words == 2 ? gpu.f32_per_f64 : 1) * fetching;

  const bool shuffles = draft.transport->route == Route::shuffle;
  const double sideways = !shuffles                           ? per_shared_link
                          : warp_size % tiling.threads.x == 0 ? per_shuffle
                                                              : per_mixed_link;
  const double across = shuffles && tiling.threads.x < warp_size ? per_mixed_link : per_shared_link;
  const double spilled = std::max(0, registers - registers_given(draft));
  const double spills =
      per_spill * spilled * std::max(1.0, spilled * sizeof(kernel::u32) * warps * warp_size / spills_in_l1);
  const double moves =
      words * (ghosts.sideways * sideways + ghosts.across * across) + spills +
      (tiling.is_ragged() ? per_ragged_cell * cells * words : 0) +
      (draft.sync->crossing == Crossing::mailbox ? per_mailed_crossing : per_crossing) * crossing;
  const double summing = summary_latency + summary_latency_per_warp * std::min(warps, most_summing_warps);
  return {.arithmetic = std::ceil(warps / quarters) * of_one_warp,
          .moves = warps * moves,
          .latency = latency_per_exchange * real(plan.exchanges()) + latency_per_operation * operations +
                     (summaries_ == 0 ? 0 : summing) + ring_latency(tiling),
          .issue = of_one_warp + issue_per_move * moves,
          .warps = warps,
          .spills = spills};
}

double CostModel::compute_ns(const Draft& draft, double cycles) const {
  const double blocks = real(draft.tiling.tiles().volume() * plan.copies) / draft.tiling.groups_per_block;
  return std::ceil(blocks / (gpu.multiprocessors * draft.grid.blocks_per_sm)) * cycles *
         (1e3 / gpu.clock_mhz);
}

// Short rows waste part of each cache line, and a warp's accesses join up only while each thread's part of a
// row is one pack.
double CostModel::memory_ns(const Draft& draft, double bytes_per_node, double links_per_node) const {
  using namespace coefficient;
  const Tiling& tiling = draft.tiling;
  const double nodes = real(draft.domain().stride()),
               loaded = real(tiling.tiles().volume() * tiling.tile().volume() * plan.copies);
  const bool fits_l2 = nodes * bytes_per_node < usable_l2 * real(gpu.l2_bytes);
  const double waste =
      (1 - halo_from_memory + halo_from_memory * loaded / nodes + per_link_in_memory * links_per_node) *
      (1 + wasted_words_per_row / real(tiling.tile().x * words)) *
      (1 + per_word_past_a_pack * std::max(0.0, real(tiling.register_tile.x * words - words_per_pack))) *
      (1 + threads_for_half_bandwidth / (draft.grid.blocks_per_sm * real(tiling.block_threads()))) *
      (draft.grid.blocks_per_sm > 1 ? 1 : lone_block_factor);
  return 1e9 * nodes * bytes_per_node * waste /
         (gpu.memory_bytes_per_second * (fits_l2 ? l2_bandwidth : sweep_bandwidth));
}

// The state is read and written, and the constant fields are read.
double CostModel::bytes_per_pass() const { return real(2 * state_bytes + fixed_bytes); }

// A thread whose rows are no whole packs needs more loads and stores, each with its address.
double CostModel::narrow(const Tiling& tiling) const {
  const std::int64_t pack = words_per_pack / words;
  return tiling.extent.x % pack == 0 && tiling.register_tile.x % pack != 0 ? coefficient::narrow_factor : 1;
}

// Values that do not line up in packs are loaded one by one.
double CostModel::unaligned(const Tiling& tiling) const {
  const std::int64_t pack = words_per_pack / words, row = tiling.register_tile.x;
  return tiling.halo.x % pack == 0 && (row % pack == 0 || pack % row == 0) ? 1
                                                                           : coefficient::unaligned_factor;
}

}  // namespace torus
