#include "layout/search.hpp"

#include <algorithm>
#include <variant>

#include "core/fail.hpp"
#include "core/text.hpp"
#include "layout/schedule.hpp"
#include "layout/shapes.hpp"

namespace torus {
namespace {

const GpuSchedule& schedule_of(const Draft& draft) {
  return static_cast<const GpuSchedule&>(*draft.schedule);
}

std::string why_no_tile_is_left(const Draft& draft) {
  const Tiling& tiling = draft.tiling;
  const bool could_stream = tiling.tile()[tiling.last_axis()] == 1 && tiling.halo[tiling.last_axis()] > 0 &&
                            !draft.sync->can_sweep();
  return fmt::format(
      "--halo {} needs a halo {} deep on each side, which leaves nothing of a tile of {}. Lower --halo, or "
      "raise --block or --nodes-per-thread{}",
      tiling.depth, std::max({tiling.halo.x, tiling.halo.y, tiling.halo.z}), describe_tile(draft),
      could_stream ? ". A tile one row high can stream, but only under --sync grid, launch or graph" : "");
}

// Gives the draft its grid, in a few steps of arithmetic.
std::optional<Obstacle> place(Draft& draft, const CostModel& cost, std::int64_t shared_bytes = 0) {
  const Tiling& tiling = draft.tiling;
  if (const std::int64_t threads = tiling.threads.volume() * tiling.groups_per_block;
      threads > cost.gpu.threads_per_block)
    return Obstacle{Obstacle::Kind::threads, [threads, &gpu = cost.gpu] {
                      return fmt::format(
                          "a block of {} threads is over the {}'s limit of {}. Choose a smaller --block",
                          threads, gpu.name, gpu.threads_per_block);
                    }};
  if (std::min({tiling.owned().x, tiling.owned().y, tiling.owned().z}) < 1)
    return Obstacle{Obstacle::Kind::halo, [draft] { return why_no_tile_is_left(draft); }};
  return schedule_of(draft).place(draft, cost, shared_bytes);
}

std::optional<Obstacle> check_shared_memory(const SharedLayout& layout, const GpuLimits& gpu) {
  constexpr int most_in_arrays = 48 * 1024;  // declared __shared__, on any GPU
  const bool is_plain = layout->style == Style::plain;
  const int limit = is_plain ? most_in_arrays : gpu.shared_per_block;
  if (layout->workspace.shared <= limit) return std::nullopt;
  return Obstacle{
      Obstacle::Kind::shared_memory, [=, &gpu] {
        return fmt::format(
            "a block of {} needs {} of shared memory, but {} gives a block {}. Lower --block or "
            "--nodes-per-thread, or use {}",
            describe_tile(*layout), format_bytes(layout->workspace.shared),
            is_plain ? "--style plain" : "the " + gpu.name, format_bytes(limit),
            is_plain ? "--style tuned" : "--backend global; histograms need none with --summary atomic");
      }};
}

// The layout of a draft that has its schedule and tiling, or what stands in its way.
std::variant<SharedLayout, Obstacle> lay_out(Draft draft, const CostModel& cost) {
  if (auto obstacle = place(draft, cost)) return *obstacle;
  SharedLayout layout = Layout::from(draft);
  if (auto obstacle = check_shared_memory(layout, cost.gpu)) return *obstacle;
  if (draft.grid.blocks_per_sm <= most_blocks_per_sm(draft.tiling, layout->workspace.shared, cost.gpu))
    return layout;
  if (auto obstacle = place(draft, cost, layout->workspace.shared)) return *obstacle;
  return Layout::from(draft);
}

class Search {
 public:
  Search(Setup setup, const Choices& choices, const GpuLimits& gpu, Aim aim)
      : setup_(std::move(setup)), choices_(choices), aim_(aim), cost_(*setup_.plan, gpu) {
    // A default must be the same whichever backend is chosen, or --backend would change two things.
    const bool is_compared =
        aim == Aim::defaults && setup_.repeats_rounds && setup_.delivery() == Delivery::gather;
    for (const TransportPolicy& transport : transport_policies())
      if (is_compared && transport.delivery == Delivery::gather) rivals_.push_back(&transport);
    if (!is_compared) rivals_.push_back(setup_.transport);
  }

  std::vector<RankedLayout> best(std::size_t count, double worst_ns = HUGE_VAL) {
    for (const GpuSchedule* schedule : schedules_for(setup_, choices_)) {
      for (const Tiling& tiling : schedule->tilings(draft_of({schedule}, rivals_[0]), choices_, cost_.gpu))
        consider({schedule, tiling});
    }
    const std::size_t possible = candidates_.size();
    std::erase_if(candidates_, [&](const Candidate& each) { return each.estimated_ns > worst_ns; });
    if (possible > 0 && candidates_.empty()) return {};
    std::ranges::stable_sort(candidates_, {},
                             [](const Candidate& each) { return std::pair(each.tier, each.estimated_ns); });

    std::vector<RankedLayout> found, for_this_backend_alone;
    for (std::size_t k = 0; k < candidates_.size() && found.size() < count; ++k) {
      const auto is_alike = [&](const RankedLayout& each) {
        const Candidate& next = candidates_[k];
        return each.layout->schedule == next.schedule &&
               next.schedule->are_alike(each.layout->tiling, next.tiling);
      };
      if (std::ranges::any_of(found, is_alike)) continue;
      const auto outcome = lay_out(draft_of(candidates_[k], setup_.transport), cost_);
      if (const auto* layout = std::get_if<SharedLayout>(&outcome)) {
        (suits_rivals(candidates_[k]) ? found : for_this_backend_alone)
            .push_back({*layout, candidates_[k].estimated_ns});
      } else if (k == 0) {
        nearest_miss_ = std::get<Obstacle>(outcome);
      }
    }
    if (!found.empty()) return found;
    if (!for_this_backend_alone.empty()) return {for_this_backend_alone[0]};
    refuse("{}", nearest_miss_.value().explain());
  }

 private:
  struct Candidate {
    const GpuSchedule* schedule;
    Tiling tiling;
    int tier = 0;  // lower tiers win, whatever the estimate
    double estimated_ns = 0;
  };

  Draft draft_of(const Candidate& candidate, const TransportPolicy* transport) const {
    Draft draft{setup_, candidate.schedule, candidate.tiling};
    draft.transport = transport;
    return draft;
  }

  bool suits_rivals(const Candidate& candidate) const {
    return std::ranges::all_of(rivals_, [&](const TransportPolicy* rival) {
      return rival == setup_.transport ||
             std::holds_alternative<SharedLayout>(lay_out(draft_of(candidate, rival), cost_));
    });
  }

  void consider(Candidate candidate) {
    for (const TransportPolicy* rival : rivals_) {
      Draft draft = draft_of(candidate, rival);
      if (auto obstacle = place(draft, cost_)) return note_miss(std::move(*obstacle), candidate.tiling);
      candidate.estimated_ns += candidate.schedule->round_ns(draft, cost_) / real(std::ssize(rivals_));
      if (rival == rivals_[0]) candidate.tier = tier_of(draft);  // which needs the most registers
    }
    candidates_.push_back(candidate);
  }

  void note_miss(Obstacle obstacle, const Tiling& tiling) {
    const std::int64_t nodes = tiling.tile().volume();
    if (nearest_miss_ && std::pair(obstacle.kind, nodes) <= std::pair(nearest_miss_->kind, nodes_in_miss_))
      return;
    nearest_miss_ = std::move(obstacle);
    nodes_in_miss_ = nodes;
  }

  int tier_of(const Draft& draft) const {
    const Tiling& tiling = draft.tiling;
    const std::int64_t nodes = tiling.extent.volume();
    const bool is_asked_volume = choices_.block && choices_.block->dimensions == 1;
    const int overhangs =
        is_asked_volume && tiling.tiles().volume() * tiling.tile().volume() != nodes ? 1 : 0;
    if (aim_ != Aim::defaults) return overhangs;

    const GpuSchedule& schedule = schedule_of(draft);
    const int registers = cost_.registers_to_be_safe(draft, schedule.registers(draft, cost_));
    const Wish wish{.has_usual_block = choices_.block || tiling.group_threads() == usual_threads ||
                                       (nodes <= usual_threads && tiling.tile() == tiling.extent),
                    .spills = setup_.repeats_rounds && registers > cost_.registers_given(draft)};
    return schedule.tier(draft, cost_.gpu, wish) + overhangs;
  }

  Setup setup_;
  const Choices& choices_;
  Aim aim_;
  CostModel cost_;
  std::vector<const TransportPolicy*> rivals_;  // that a layout is judged by

  std::vector<Candidate> candidates_;
  std::optional<Obstacle> nearest_miss_;
  std::int64_t nodes_in_miss_ = 0;
};

// Only a tuned kernel that ends at each exchange can cut a round into slices.
bool outlasts_watchdog(const RankedLayout& ranked, const GpuLimits& gpu) {
  constexpr double longest_round_ns = 5e8;  // a display allows 2 s, and the estimate is rough
  return gpu.watchdog && ranked.estimated_ns > longest_round_ns &&
         (ranked.layout->is_persistent() || ranked.layout->style == Style::plain);
}

void check_watchdog(const RankedLayout& ranked, const GpuLimits& gpu) {
  if (outlasts_watchdog(ranked, gpu))
    refuse(
        "a round would be one launch of about {:.1f} s, and the display on the {} ends long kernels. Use "
        "--sync launch with --style tuned, which cuts it into slices",
        ranked.estimated_ns / 1e9, gpu.name);
}

}  // namespace

std::vector<RankedLayout> rank_layouts(const std::shared_ptr<const Plan>& plan, Math math,
                                       const Choices& choices, const GpuLimits& gpu, Aim aim,
                                       std::size_t count, double worst_ns) {
  std::vector<RankedLayout> found =
      Search(setup_for(plan, math, choices, gpu), choices, gpu, aim).best(count, worst_ns);
  if (found.empty()) return found;
  if (!choices.sync && outlasts_watchdog(found[0], gpu)) {
    Choices in_slices = choices;
    in_slices.sync = "launch";
    return rank_layouts(plan, math, in_slices, gpu, aim, count, worst_ns);
  }
  check_watchdog(found[0], gpu);
  return found;
}

SharedLayout lay_out_once(Plan plan, Math math, const Choices& choices, const GpuLimits& gpu) {
  Choices once{.backend = choices.backend,
               .sync = "launch",
               .block = choices.block,
               .nodes_per_thread = choices.nodes_per_thread,
               .style = choices.style};
  // Hops would take a buffer for every range and digest.
  if (choices.summary && find_summary(*choices.summary).totals != Totals::per_node)
    once.summary = choices.summary;
  // With no links to carry, one kernel serves all backends.
  const bool reads =
      std::ranges::any_of(plan.phases, [](const Phase& phase) { return !phase.reads.empty(); });
  if (!reads && !plan.gathers() && plan.scatter_slots() == 0) once.backend = "global";
  Setup setup = setup_for(std::make_shared<Plan>(std::move(plan)), math, once, gpu);
  setup.repeats_rounds = false;
  const RankedLayout best = Search(setup, once, gpu, Aim::defaults).best(1)[0];
  check_watchdog(best, gpu);
  return best.layout;
}

double estimate_ns(const Layout& layout, const GpuLimits& gpu) {
  return schedule_of(layout).round_ns(layout, CostModel(*layout.plan, gpu));
}

}  // namespace torus
