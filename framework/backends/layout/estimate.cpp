#include "backends/layout/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace torus {
namespace {

double real(std::int64_t whole) { return static_cast<double>(whole); }

// Two kinds of work that overlap, though never perfectly.
double overlapped(double a, double b) { return std::max(a, b) + 0.3 * std::min(a, b); }

}  // namespace

double operations_of(const Plan& plan) {
  const Graph& graph = plan.graph;
  double operations = 1;
  for (int index = 0; index <= plan.exchanges(); ++index) {
    const std::vector<ValueId> work = plan.work_of(index);
    std::map<int, double> passes;  // of the longest repeat at each depth
    for (const ValueId id : work) {
      if (graph[id].kind != Kind::loop) continue;
      const Value& count = graph[graph[id].args[0]];
      passes[graph[id].depth] = std::max(passes[graph[id].depth],
                                         count.args.empty() && count.op == Op::number ? count.number : 100);
    }
    for (const ValueId id : work) {
      double cost = graph[id].kind == Kind::loop ? 0 : cost_of(graph[id]);
      for (const auto& [depth, count] : passes) cost *= graph.traits(id).open_loops >> depth != 0 ? count : 1;
      operations += cost;
    }
  }
  return operations + 8 * real(std::ssize(plan.summaries)) + 30 * real(std::ssize(plan.goals.surveys));
}

Estimator::Estimator(const Plan& plan, const GpuLimits& gpu)
    : plan_(plan),
      gpu_(gpu),
      operations_(operations_of(plan)),
      words_(plan.precision == Precision::f32 ? 1 : 2),
      fields_(plan.slots() + plan.fixed_buffers) {
  for (const Phase& phase : plan.phases) {
    std::map<int, Exchanged> slots;
    for (const NeighbourRead& read : phase.reads) {
      Exchanged& slot = slots[read.slot];
      slot.has_corners |= read.offset.x != 0 && read.offset.y != 0;
      for (int axis = 0; axis < 3; ++axis) {
        slot.behind[axis] = std::max(slot.behind[axis], -read.offset[axis]);
        slot.ahead[axis] = std::max(slot.ahead[axis], read.offset[axis]);
      }
    }
    for (const ValueId scatter : phase.scatters) shares_ += real(std::ssize(plan.graph[scatter].args));
    for (const auto& entry : slots) exchanged_.push_back(entry.second);
  }
}

Estimator::Ghosts Estimator::ghosts_of(Vec patch, Vec tiles) const {
  Ghosts ghosts;
  for (const Exchanged& slot : exchanged_) {
    const auto span = [&](int axis) { return tiles[axis] > 1 ? slot.behind[axis] + slot.ahead[axis] : 0; };
    for (int axis = 0; axis < 3; ++axis)
      (axis == 0 ? ghosts.sideways : ghosts.across) += real(span(axis) * (patch.volume() / patch[axis]));
    if (slot.has_corners) ghosts.across += real(span(0) * span(1) * patch.z);
  }
  return ghosts;
}

// A marching thread has the rows before and behind in its own registers.
Estimator::Ghosts Estimator::near_ghosts(const KernelSpec& spec) const {
  Vec cut{2, 2, 2};
  if (spec.skeleton == Skeleton::march) cut[spec.placement.last_axis()] = 1;
  return ghosts_of(spec.placement.patch, cut);
}

// Those that may come from another block's board, each with its own address and test.
double Estimator::far_ghosts(const KernelSpec& spec) const {
  if (spec.skeleton != Skeleton::resident || spec.placement.halo > 1) return 0;
  const Ghosts ghosts = ghosts_of(spec.placement.patch, spec.placement.tiles());
  return ghosts.sideways + ghosts.across;
}

int Estimator::registers_wanted(const KernelSpec& spec) const {
  const Placement& placement = spec.placement;
  const Ghosts ghosts = near_ghosts(spec);
  const double cells = real(placement.patch.volume());
  if (spec.skeleton == Skeleton::march) {
    const double rows = 2.0 * real(placement.halo * spec.round_lag()) * plan_.slots() + 2 * fields_ + 0.5;
    return static_cast<int>(24 + words_ * (cells * rows + 0.5 * (ghosts.sideways + ghosts.across)));
  }
  const double for_summaries =
      plan_.summaries.empty() ? 0 : 12 + (6 + 2 * cells) * real(std::ssize(plan_.summaries));
  // Ghosts from inside the tile are used as they come, so not all are held at once.
  const double held = placement.halo > 1 || spec.members == 1 ? 0.5 : 1;
  return static_cast<int>(
      24 + words_ * (cells * fields_ + held * (ghosts.sideways + ghosts.across)) +
      (spec.renews_rims() ? (1 + words_) * cells * real(std::ssize(plan_.goals.state)) : 0) + for_summaries +
      (1 + words_) * shares_ + (spec.sync->board == Board::mail ? 2 * words_ : 0.5) * far_ghosts(spec));
}

int Estimator::registers_to_be_safe(const KernelSpec& spec) const {
  // Besides its value, each ghost has a lane, an address in shared memory and one in global memory.
  // A tile that is loaded afresh need not hold them all at once.
  const bool stays = spec.skeleton == Skeleton::resident;
  const double per_ghost = stays ? 6 : 3, for_slow_functions = stays ? 24 : 0, margin = stays ? 1.3 : 1.15;
  const Ghosts ghosts = near_ghosts(spec);
  const double cells = real(spec.placement.patch.volume()), links = ghosts.sideways + ghosts.across;
  const double for_links = 24 + words_ * (cells * fields_ + links) + (per_ghost + 0.5) * links;
  return static_cast<int>(std::max(margin * registers_wanted(spec), for_links) +
                          (operations_ > 40 ? for_slow_functions : 0));
}

int Estimator::registers_given(const KernelSpec& spec) const {
  // Each quarter of an SM has its own registers and its own warps.
  const std::int64_t warps =
      divide_up(std::int64_t{spec.blocks_per_sm} * spec.placement.block_threads() / warp_size, 4) * 4;
  return static_cast<int>(
      std::min<std::int64_t>(255, gpu_.registers_per_multiprocessor / (warps * warp_size) / 8 * 8));
}

// What an SM takes for one round on the tiles that it holds.
double Estimator::tile_cycles(const KernelSpec& spec) const {
  const Placement& placement = spec.placement;
  const double warps = spec.blocks_per_sm * real(placement.block_threads() / warp_size);
  const double cells = real(placement.patch.volume()), slowness = words_ == 2 ? gpu_.f32_per_f64 : 1;
  const double arithmetic = std::ceil(warps / 4) * cells * operations_ * slowness;

  // A shuffle moves a value in one step and shared memory in two. A link that is now one, now the other takes
  // three.
  const Ghosts ghosts = near_ghosts(spec);
  const bool shuffles = spec.transport->routes.shuffle, rows_fit_warps = warp_size % placement.threads.x == 0;
  const double sideways = !shuffles        ? 2
                          : rows_fit_warps ? 1.5
                                           : 3.5,
               across = shuffles && placement.threads.x < warp_size ? 3.5 : 2;
  const double spills = 2.0 * std::max(0, registers_wanted(spec) - registers_given(spec));
  const double ragged = placement.is_ragged() ? 16 * cells * words_ : 0;
  const double moves = warps * (words_ * (ghosts.sideways * sideways + ghosts.across * across) + spills +
                                ragged + (spec.sync->board == Board::mail ? 12 : 3) * far_ghosts(spec));

  const double latency = 60.0 * plan_.exchanges() + 4 * operations_ +
                         (plan_.summaries.empty() ? 0 : 800 + 80 * std::min(warps, 8.0));
  if (spec.skeleton == Skeleton::march) {
    // Constant fields come from shared memory. Only a thread's cells and the few other warps hide latency.
    const double work =
        overlapped(0.6 * arithmetic, moves + warps * (cells * words_ * plan_.fixed_buffers + 2 * spills)) *
        (1 + 4 / (cells * warps)) * unaligned(placement);
    return placement.team_threads() > warp_size ? overlapped(1.1 * work, latency) : work;
  }
  // A lone warp issues its instructions one after another, and more warps hide each other's latency.
  const double issue = cells * operations_ * slowness + 4 * moves / warps;
  return spec.skeleton == Skeleton::resident ? std::max(overlapped(arithmetic, moves), issue) + latency
                                             : overlapped(overlapped(arithmetic, moves), latency);
}

double Estimator::memory_ns(const KernelSpec& spec, double bytes_per_node) const {
  const Placement& placement = spec.placement;
  const double nodes = real(spec.stride()),
               loaded = real(placement.tiles().volume() * placement.tile().volume() * plan_.copies);
  const bool fits_l2 = nodes * bytes_per_node < 0.5 * real(gpu_.l2_bytes);
  // Rims and links between tiles come from the L2 cache, short rows waste part of each line, and a warp's
  // accesses join up only while each thread's part of a row is at most 16 bytes.
  const Ghosts edge = ghosts_of(placement.tile());
  const double links =
      placement.halo > 1 ? 0 : (4 * edge.sideways + edge.across) / real(placement.tile().volume());
  const double waste =
      (0.7 + 0.3 * loaded / nodes + 0.05 * links) * (1 + 8 / real(placement.tile().x * words_)) *
      (1 + 0.05 * std::max(0.0, real(placement.patch.x * words_) - 4)) *
      (1 + 96 / (spec.blocks_per_sm * real(placement.block_threads()))) * (spec.blocks_per_sm > 1 ? 1 : 1.05);
  return 1e9 * nodes * bytes_per_node * waste / (gpu_.memory_bytes_per_second * (fits_l2 ? 1.5 : 0.85));
}

double Estimator::march_ns(const KernelSpec& spec) const {
  const Placement& placement = spec.placement;
  const double leg = std::ceil(real(placement.tiles().volume()) / real(spec.members)),
               steps = leg + 2 * real(placement.halo * spec.round_lag());
  const double waves =
      real(divide_up(spec.workers(), std::int64_t{gpu_.multiprocessors} * spec.blocks_per_sm));
  const double compute = waves * steps * tile_cycles(spec) * 1000.0 / gpu_.clock_mhz;
  // The rims come from the L2 cache.
  const double loaded = real(placement.tile().volume()) / real(placement.owned().volume()) * steps / leg;
  const double bytes = real(spec.stride()) * bytes_per_pass() * (0.7 + 0.3 * loaded) * unaligned(placement);
  return overlapped(compute, 1e9 * bytes / (0.75 * gpu_.memory_bytes_per_second) / placement.halo) +
         spec.sync->wait_ns / placement.halo;
}

double Estimator::bytes_per_pass() const {
  return 4.0 * words_ * (2.0 * real(std::ssize(plan_.goals.state)) + plan_.fixed_buffers);
}

// Values that do not line up in packs of 16 bytes are loaded one by one.
double Estimator::unaligned(const Placement& placement) const {
  const int pack = 4 / words_;
  return placement.rim.x % pack == 0 && (placement.patch.x % pack == 0 || pack % placement.patch.x == 0)
             ? 1
             : 1.25;
}

double Estimator::round_ns(const KernelSpec& spec) const {
  const Placement& placement = spec.placement;
  const double ns_per_cycle = 1000.0 / gpu_.clock_mhz, value_bytes = 4.0 * words_;
  if (spec.skeleton == Skeleton::march) return march_ns(spec);
  const double teams = real(placement.tiles().volume() * plan_.copies) / placement.teams;
  const double waves = std::ceil(teams / (gpu_.multiprocessors * spec.blocks_per_sm));
  const double compute = waves * tile_cycles(spec) * ns_per_cycle;
  const double waits = plan_.exchanges() + real(spec.hop_count()),
               state = real(std::ssize(plan_.goals.state));

  if (spec.skeleton == Skeleton::resident) {
    if (placement.halo == 1) {
      // Links that leave a block cost more. So do more blocks, above all where each polls for all the others'
      // totals.
      const Ghosts edge = ghosts_of(placement.tile(), placement.tiles());
      const bool polls_totals = spec.sync->board == Board::mail && !plan_.summaries.empty();
      return compute + waits * (spec.sync->wait_ns + 0.1 * (edge.sideways + edge.across) +
                                (polls_totals ? 12 : 0.2) * real(spec.members));
    }
    const double renewal = spec.blocks_per_sm * real(placement.tile().volume()) * state * value_bytes / 24;
    return compute + (spec.sync->wait_ns + renewal * ns_per_cycle) / placement.halo;
  }
  if (spec.skeleton == Skeleton::sweep) {
    const double bytes = value_bytes * (2.0 * plan_.slots() + plan_.fixed_buffers);
    // Spills go to memory too.
    const double spilt =
        8.0 * std::max(0, registers_wanted(spec) - registers_given(spec)) / real(placement.patch.volume());
    return overlapped(compute, std::max(1.0, waits) * memory_ns(spec, bytes + spilt)) +
           std::max(1.0, waits) * spec.sync->wait_ns;
  }

  const double memory = unaligned(placement) * memory_ns(spec, bytes_per_pass()) / placement.halo;
  // With one block on an SM, nothing computes while it loads.
  return (spec.blocks_per_sm > 1 ? overlapped(compute, 0.8 * memory) : compute + 0.5 * memory) +
         spec.sync->wait_ns / placement.halo;
}

}  // namespace torus
