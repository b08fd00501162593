// Nodes live in global memory, and between two waits each block takes its tiles in turn.
#include <algorithm>

#include "layout/schedules/plain.hpp"
#include "layout/stages.hpp"

namespace torus {
namespace {

class Sweep : public GpuSchedule {
 public:
  explicit Sweep(bool works_in_place = false)
      : GpuSchedule(
            {ScheduleName::sweep, "kernels/tuned/schedule/sweep.cuh", Linking::reloaded, works_in_place}) {}

  std::vector<kernel::Stage> stages(const Draft& draft) const override {
    const bool absorbs = draft.repeats_rounds && draft.style == Style::tuned && !draft.summarises_by_hops() &&
                         !draft.plan->part;
    return absorbs ? with_absorption(*draft.plan, Schedule::stages(draft)) : Schedule::stages(draft);
  }

  std::vector<Tiling> tilings(const Setup& setup, const Choices& choices,
                              const GpuLimits& gpu) const override {
    const int most_cells_worth_having = 16;
    std::vector<Tiling> tilings = GpuSchedule::tilings(setup, choices, gpu);
    if (!choices.nodes_per_thread)
      std::erase_if(
          tilings, [&](const Tiling& each) { return each.register_tile.volume() > most_cells_worth_having; });
    return tilings;
  }

  std::optional<Obstacle> place(Draft& draft, const CostModel& cost,
                                std::int64_t shared_bytes) const override {
    draft.grid = {.groups = draft.tiling.tiles().volume()};
    const bool is_tight =
        draft.repeats_rounds && (!draft.transport->uses_only_global() || draft.sync->is_persistent());
    const int wanted = registers(draft, cost);
    if (auto obstacle = fill_multiprocessors(
            draft, cost, is_tight ? cost.registers_to_be_safe(draft, wanted) : wanted, shared_bytes))
      return obstacle;
    // Blocks share the tiles where they must all be resident, or must each leave only one total.
    const Goals& goals = cost.plan.goals;
    const std::int64_t parts = slices(draft, cost);
    if (draft.is_persistent() || !cost.plan.summaries.empty() || !goals.bins.empty() ||
        !goals.surveys.empty())
      share_tiles(draft, cost.gpu, parts * waves(draft, cost));
    else if (const std::int64_t run = tiles_climbed(draft); run > 1)
      draft.grid.groups = draft.tiling.tiles_in_row() * divide_up(draft.tiling.tiles().z, run);
    count_blocks(draft, cost.gpu, parts);
    return std::nullopt;
  }

  // After any resident layout that does not spill. Several nodes keep more loads in flight, once every SM has
  // work.
  int tier(const Draft& draft, const GpuLimits& gpu, Wish wish) const override {
    const auto cells = static_cast<int>(draft.tiling.register_tile.volume());
    const bool is_large =
        draft.domain().stride() > std::int64_t{gpu.multiprocessors} * gpu.threads_per_multiprocessor;
    return (wish.spills ? 600 + 8 * cells : 500) + (cells == (is_large ? 4 : 1) ? 0 : 4) +
           (wish.has_usual_block ? 0 : 2);
  }

  bool are_alike(const Tiling& one, const Tiling& other) const override {
    return one.register_tile == other.register_tile;
  }

  int registers(const Draft& draft, const CostModel& cost) const override {
    return static_cast<int>(
        cost.registers_for_tile(draft, draft.grid.groups == 1 ? coefficient::share_of_ghosts_held : 1));
  }

  double round_ns(const Draft& draft, const CostModel& cost) const override {
    const Tiling& tiling = draft.tiling;
    const int wanted = registers(draft, cost);
    const bool climbs = tiles_climbed(draft) > 1, keeps_planes = climbs && tiling.threads.z == 1;
    const CostModel::Cycles cycles =
        cost.cycles(draft, wanted, cost.ghosts_of(tiling.register_tile, {2, 2, keeps_planes ? 1 : 2}));
    const double compute =
        cost.compute_ns(draft, overlapped(overlapped(cycles.arithmetic, cycles.moves), cycles.latency));

    // Slots are read and written, and so are spills.
    const double bytes = real(2 * cost.slot_bytes + cost.fixed_bytes) +
                         2.0 * sizeof(kernel::u32) * std::max(0, wanted - cost.registers_given(draft)) /
                             real(tiling.register_tile.volume());
    const CostModel::Ghosts edge = cost.ghosts_of(tiling.tile(), {2, 2, climbs ? 1 : 2});
    const double links =
        (coefficient::sideways_link * edge.sideways + edge.across) / real(tiling.tile().volume());
    const double sweeps = std::max(1.0, real(draft.waits()));
    return cost.narrow(tiling) * overlapped(compute, sweeps * cost.memory_ns(draft, bytes, links)) +
           sweeps * draft.sync->wait_ns;
  }

 private:
  // If the kernel takes fewer registers than was estimated, a second wave of blocks starts beside the first.
  // Each block leaves a total, so that only pays in a long round.
  std::int64_t waves(const Draft& draft, const CostModel& cost) const {
    constexpr double long_round_ns = 1e7;
    return !draft.is_persistent() && round_ns(draft, cost) > long_round_ns ? 4 : 1;
  }

  // Where tiles are thinner than the planes that they read, a group takes so many above each other, if that
  // leaves enough groups to keep a GPU busy.
  static std::int64_t tiles_climbed(const Draft& draft) {
    constexpr std::int64_t planes_per_reach = 8, fewest_groups = 1000;
    const std::int64_t reach = draft.plan->reach().z, thickness = draft.tiling.tile().z;
    if (thickness > 2 * reach || draft.is_persistent() || !draft.plan->summaries.empty()) return 1;
    return std::min(planes_per_reach * reach / thickness, draft.tiling.tiles().volume() / fewest_groups);
  }
};

// Every tile has a block of its own.
class PlainSweep : public Plain<Sweep> {
 public:
  std::optional<Obstacle> place(Draft& draft, const CostModel& /*cost*/,
                                std::int64_t /*shared_bytes*/) const override {
    draft.grid = {.groups = draft.tiling.tiles().volume()};
    draft.grid.blocks = draft.blocks_of_work();
    if (draft.grid.blocks < std::int64_t{1} << 31) return std::nullopt;
    return Obstacle{Obstacle::Kind::tiles, [] {
                      return "--style plain would need 2^31 blocks. Raise --block, or use --style tuned";
                    }};
  }
};

}  // namespace

const GpuSchedule& sweep_schedule(Style style) {
  static const Sweep tuned;
  static const PlainSweep plain;
  return style == Style::plain ? plain : tuned;
}

}  // namespace torus
