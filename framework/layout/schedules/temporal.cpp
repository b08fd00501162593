// Temporal blocking over memory: each pass loads the nodes once, and runs `depth` rounds on them.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "layout/schedule.hpp"
#include "layout/shapes.hpp"
#include "layout/workspace.hpp"

namespace torus {
namespace {

// What the two schedules below share.
class InPasses : public GpuSchedule {
 public:
  using GpuSchedule::GpuSchedule;

  std::int64_t flips(const Layout& layout, Stretch stretch) const override {
    return divide_up(stretch.rounds, layout.tiling.depth);
  }

  void for_each_launch(const Layout& layout, Stretch stretch,
                       const std::function<void(const LaunchStep&)>& launch) const override {
    const std::uint32_t depth = layout.tiling.depth;
    for (std::uint32_t turn = 0; turn < stretch.rounds; turn += depth)
      launch({{.turn = turn}, std::min(depth, stretch.rounds - turn)});
  }
};

// Tiles with a halo on every side.
class Temporal : public InPasses {
 public:
  Temporal()
      : InPasses({ScheduleName::temporal, "kernels/tuned/schedule/temporal.cuh", Linking::within_tile}) {}

  std::optional<Obstacle> place(Draft& draft, const CostModel& cost,
                                std::int64_t shared_bytes) const override {
    if (auto obstacle = fill_multiprocessors(draft, cost, registers(draft, cost), shared_bytes))
      return obstacle;
    const std::int64_t parts = slices(draft, cost);
    // With `global`, each group has an exchange buffer in global memory.
    if (draft.is_persistent() || draft.transport->uses_only_global()) share_tiles(draft, cost.gpu, parts);
    count_blocks(draft, cost.gpu, parts);
    return std::nullopt;
  }

  int registers(const Draft& draft, const CostModel& cost) const override {
    return static_cast<int>(cost.registers_for_tile(draft, coefficient::share_of_ghosts_held));
  }

  double round_ns(const Draft& draft, const CostModel& cost) const override {
    const Tiling& tiling = draft.tiling;
    const CostModel::Cycles cycles =
        cost.cycles(draft, registers(draft, cost), cost.ghosts_of(tiling.register_tile));
    const double compute =
        cost.compute_ns(draft, overlapped(overlapped(cycles.arithmetic, cycles.moves), cycles.latency));
    const double memory =
        cost.unaligned(tiling) * cost.memory_ns(draft, cost.bytes_per_pass(), 0) / tiling.depth;
    // With one block on an SM, nothing computes while it loads.
    return (draft.grid.blocks_per_sm > 1 ? overlapped(compute, coefficient::loading_beside_compute * memory)
                                         : compute + coefficient::loading_before_compute * memory) +
           draft.sync->wait_ns / tiling.depth;
  }
};

// Tiles one row high, which stream along the last axis and so need a halo only at their sides. The rows are
// cut into sections, and each section has a group for each tile of a row.
class Streaming : public InPasses {
 public:
  Streaming()
      : InPasses({.name = ScheduleName::streaming,
                  .header = "kernels/tuned/schedule/streaming.cuh",
                  .linking = Linking::within_tile,
                  .writes_out_rounds = true}) {}

  Window window(const Draft& draft) const override {
    Window window;
    for (const Phase& phase : draft.plan->phases) {
      const std::int64_t reach = stencil_without_routes(phase.reads).radius[draft.tiling.last_axis()];
      window = {std::max(window.rows, 2 * reach + 1), window.lag + reach};
    }
    return window;
  }

  // The rows around a tile's own count as further slots.
  Stencil stencil(const Draft& draft, const std::vector<NeighbourRead>& reads) const override {
    const int axis = draft.tiling.last_axis();
    std::vector<NeighbourRead> in_row = reads;
    for (NeighbourRead& read : in_row)
      read.slot += draft.plan->slots() *
                   static_cast<int>(wrap(std::exchange(read.offset[axis], 0), window(draft).rows));
    Stencil stencil = Schedule::stencil(draft, in_row);
    stencil.row_reach = static_cast<int>(stencil_without_routes(reads).radius[axis]);
    return stencil;
  }

  // Constant fields wait in shared memory until the last round has had them.
  WorkspaceSize workspace(const Layout& layout) const override {
    WorkspaceCount count(layout);
    count.add_shared((lag_of_pass(layout) + 1) * layout.plan->fixed_buffers *
                     layout.tiling.register_tile.volume() * layout.tiling.group_threads() *
                     layout.plan->widest_held());
    return count.total();
  }

  std::int64_t group_of(const Layout& layout, Vec tile) const override {
    const Tiling& tiling = layout.tiling;
    const std::int64_t abreast = tiling.tiles_in_row(), sections = layout.grid.groups / abreast;
    const std::int64_t section =
        ((tile[tiling.last_axis()] + 1) * sections - 1) / tiling.extent[tiling.last_axis()];
    return section * abreast + index_in(tiling.tiles(), tile) % abreast;
  }

  std::vector<Tiling> tilings(const Setup& setup, const Choices& choices,
                              const GpuLimits& /*gpu*/) const override {
    Tiling tiling = bare_tiling(setup, choices);
    const int axis = tiling.last_axis();
    if (std::exchange(tiling.halo[axis], 0) == 0 || !setup.plan->cycle_levels.empty()) return {};
    Vec row = tiling.extent;
    row[axis] = 1;
    std::vector<Tiling> tilings;
    for (const Vec cells : register_tile_shapes(choices.nodes_per_thread, row)) {
      std::vector<Vec> shapes = thread_shapes(choices.block, widened(span_of(row, cells), tiling.halo), 1);
      // A lone warp that shuffles needs no barrier.
      if (!choices.block && setup.transport->route == Route::shuffle) shapes.push_back({warp_size, 1, 1});
      tiling.register_tile = cells;
      for (const Vec threads : shapes)
        if (threads[axis] * cells[axis] == 1) tilings.push_back(with_threads(tiling, threads));
    }
    return tilings;
  }

  std::optional<Obstacle> place(Draft& draft, const CostModel& cost,
                                std::int64_t shared_bytes) const override {
    // Every exchange of a pass is written out, with a window of its own in registers.
    static constexpr int most_exchanges = 32, most_registers = 400;
    const int wanted = registers(draft, cost);
    if (draft.tiling.depth * cost.plan.exchanges() > most_exchanges || wanted > most_registers)
      return Obstacle{Obstacle::Kind::registers, [draft] {
                        return fmt::format(
                            "--halo {} is too deep for a streaming tile of {}: each of its exchanges keeps "
                            "rows in registers, and there may be at most {}. Lower --halo or "
                            "--nodes-per-thread, or give a higher --block",
                            draft.tiling.depth, describe_tile(draft), most_exchanges);
                      }};
    if (auto obstacle = fill_multiprocessors(draft, cost, wanted, shared_bytes)) return obstacle;
    draft.grid.groups = groups_for(draft, cost.gpu, 1);
    const std::int64_t parts = slices(draft, cost);
    draft.grid.groups = groups_for(draft, cost.gpu, parts);
    count_blocks(draft, cost.gpu, parts);
    return std::nullopt;
  }

  // Each exchange holds two rows behind the one that it is given, and one row is on its way from memory.
  int registers(const Draft& draft, const CostModel& cost) const override {
    using namespace coefficient;
    const double rows =
        2 * (real(lag_of_pass(draft)) * cost.plan.slots() + cost.fields) + share_of_ghosts_held;
    return static_cast<int>(base_registers + 2 * cost.registers_for_temporaries(draft) +
                            cost.words * (real(draft.tiling.register_tile.volume()) * rows +
                                          share_of_ghosts_held * ghosts_in_row(draft, cost).all()));
  }

  double round_ns(const Draft& draft, const CostModel& cost) const override {
    using namespace coefficient;
    const Tiling& tiling = draft.tiling;
    const double cells = real(tiling.register_tile.volume());
    const CostModel::Cycles cycles = cost.cycles(draft, registers(draft, cost), ghosts_in_row(draft, cost));
    const double moves =
        cycles.moves + cycles.warps * (cells * cost.words * cost.plan.fixed_buffers + 2 * cycles.spills);
    const double work =
        overlapped((cost.words == 2 ? streaming_f64 : streaming_f32) * cycles.arithmetic, moves) *
        (1 + streaming_stalls / (cells * cycles.warps)) * cost.unaligned(tiling);
    const double per_step =
        tiling.group_threads() > warp_size ? overlapped(streaming_barriers * work, cycles.latency) : work;

    const double section = std::ceil(real(tiling.tiles().volume()) / real(draft.grid.groups)),
                 steps = section + 2 * real(lag_of_pass(draft));
    const double waves = real(
        divide_up(draft.blocks_of_work(), std::int64_t{cost.gpu.multiprocessors} * draft.grid.blocks_per_sm));
    const double loaded = real(tiling.tile().volume()) / real(tiling.owned().volume()) * steps / section;
    const double bytes = real(draft.domain().stride()) * cost.bytes_per_pass() *
                         (1 - halo_from_memory + halo_from_memory * loaded) * cost.unaligned(tiling);
    return overlapped(waves * steps * per_step * 1e3 / cost.gpu.clock_mhz,
                      1e9 * bytes / (streaming_bandwidth * cost.gpu.memory_bytes_per_second) / tiling.depth) +
           draft.sync->wait_ns / tiling.depth;
  }

 private:
  std::int64_t lag_of_pass(const Draft& draft) const { return draft.tiling.depth * window(draft).lag; }

  // A thread has the rows before and behind in its own registers.
  static CostModel::Ghosts ghosts_in_row(const Draft& draft, const CostModel& cost) {
    Vec cuts{2, 2, 2};
    cuts[draft.tiling.last_axis()] = 1;
    return cost.ghosts_of(draft.tiling.register_tile, cuts);
  }

  // Long sections waste the fewest rows on filling the line, but each wave of blocks should fill the GPU.
  std::int64_t groups_for(const Draft& draft, const GpuLimits& gpu, std::int64_t least_waves) const {
    const Tiling& tiling = draft.tiling;
    const std::int64_t rows = tiling.extent[tiling.last_axis()],
                       abreast = tiling.tiles_in_row() * draft.plan->copies,
                       resident = std::int64_t{gpu.multiprocessors} * draft.grid.blocks_per_sm,
                       lag = lag_of_pass(draft);
    std::pair<std::int64_t, std::int64_t> best{std::numeric_limits<std::int64_t>::max(), 1};
    for (std::int64_t waves = least_waves; waves < least_waves + 8; ++waves) {
      const std::int64_t sections = std::clamp<std::int64_t>(waves * resident / abreast, 1, rows);
      best = std::min(
          best, {divide_up(sections * abreast, resident) * (divide_up(rows, sections) + 2 * lag), sections});
    }
    return best.second * tiling.tiles_in_row();
  }
};

}  // namespace

const GpuSchedule& temporal_schedule() {
  static const Temporal schedule;
  return schedule;
}

const GpuSchedule& streaming_schedule() {
  static const Streaming schedule;
  return schedule;
}

}  // namespace torus
