#include "backends/auto/candidates.hpp"

#include <algorithm>
#include <exception>
#include <map>

#include "backends/compiled/compiled_engine.hpp"
#include "core/error.hpp"
#include "layout/schedule.hpp"

namespace torus {
namespace {

// `--size 256x39 --block 256` means 39 blocks, so a block alone leaves each thread as few nodes as will fit.
bool fixes_blocks(const Choices& choices) {
  return choices.block && !choices.nodes_per_thread && !choices.halo;
}

std::vector<int> halos_to_try(const Plan& plan, const Choices& choices) {
  if (choices.halo) return {*choices.halo};
  if (!plan.summaries.empty() || fixes_blocks(choices)) return {1};
  // With no neighbours there is no halo to pay for.
  if (plan.reach() == Vec{}) return {1, 64};
  if (plan.size.dimensions == 1) return {1, 4, 16, 64};
  if (plan.size.dimensions == 3) return {1, 2, 3, 4};
  return {1, 2, 3, 4, 6, 7, 8, 9, 10, 11, 12, 16};
}

bool is_sweep(const SyncPolicy& sync, int halo) { return !sync.is_persistent() && halo == 1; }

// In a sweep the L1 cache serves links as well as shared memory would, with no barrier.
std::vector<std::string> backends_to_try(const Choices& choices, const SyncPolicy& sync, int halo) {
  if (choices.backend != "auto") return {choices.backend};
  if (is_sweep(sync, halo)) return {"global"};
  return {"shuffle", "shared"};
}

bool is_most_general(const Choices& way) { return is_sweep(find_sync(*way.sync), *way.halo); }

std::vector<Choices> ways_to_try(const Plan& plan, const Choices& choices) {
  std::vector<Choices> ways;
  for (const SyncPolicy& sync :
       choices.names_sync() ? std::vector{find_sync(*choices.sync)} : sync_policies()) {
    // A graph is the same launches for less, and where a grid sync fits, mailboxes do.
    const bool is_outdone = choices.style == Style::tuned && (sync.launch == Launch::per_exchange ||
                                                              (sync.is_persistent() && sync.can_sweep()));
    if (is_outdone && !choices.names_sync()) continue;
    for (const int halo : halos_to_try(plan, choices)) {
      for (const std::string& backend : backends_to_try(choices, sync, halo)) {
        Choices& way = ways.emplace_back(choices);
        way.backend = backend;
        way.sync = sync.name;
        way.halo = halo;
      }
    }
  }
  // The most general way and then the likely winners go first, so that most others need not be worked out:
  // deep halos, and mailboxes.
  std::ranges::reverse(ways);
  std::stable_partition(ways.begin(), ways.end(), [](const Choices& way) { return way.sync == "mailbox"; });
  std::stable_partition(ways.begin(), ways.end(), is_most_general);
  return ways;
}

// The cost model errs most between schedules and ways of waiting. So no one of them may fill the list, and
// the best few of each have a place even if they look slower.
constexpr std::size_t most_candidates = 16, most_of_a_kind = 10, assured_of_a_kind = 2;

// `candidates` are in order.
double worst_worth_trying(const std::vector<RankedLayout>& candidates) {
  return candidates.empty() ? HUGE_VAL : 1.5 * candidates[0].estimated_ns;
}

void keep_a_variety(std::vector<RankedLayout>& candidates) {
  const double worst = worst_worth_trying(candidates);
  std::map<std::pair<const Schedule*, const SyncPolicy*>, std::size_t> counts;
  std::vector<RankedLayout> kept;
  for (RankedLayout& each : candidates) {
    const std::size_t rank = ++counts[{each.layout->schedule, each.layout->sync}];
    if (rank <= assured_of_a_kind
            ? each.estimated_ns <= 1.5 * worst
            : each.estimated_ns <= worst && kept.size() < most_candidates - 2 * assured_of_a_kind &&
                  rank <= most_of_a_kind)
      kept.push_back(std::move(each));
  }
  kept.resize(std::min(kept.size(), most_candidates));
  candidates = std::move(kept);
}

// Mailboxes for small tiles can outweigh the fields themselves.
void keep_the_frugal(std::vector<RankedLayout>& candidates) {
  const auto is_wasteful = [](const RankedLayout& each) {
    const Layout& layout = *each.layout;
    const Plan& plan = *layout.plan;
    const std::int64_t buffer = layout.domain().stride() * plan.slot_bytes(),
                       fields = 2 * buffer + layout.domain().stride() * plan.width_of(plan.fixed_types());
    return buffer > 0 && layout.workspace.global - (layout.schedule->facts.works_in_place ? buffer : 0) >
                             std::max<std::int64_t>(fields / 12, 1 << 14);
  };
  if (!std::all_of(candidates.begin(), candidates.end(), is_wasteful)) std::erase_if(candidates, is_wasteful);
}

void keep_smallest_register_tiles(std::vector<RankedLayout>& candidates) {
  std::int64_t fewest = most_nodes_per_thread;
  for (const RankedLayout& each : candidates)
    fewest = std::min(fewest, each.layout->tiling.register_tile.volume());
  std::erase_if(candidates, [&](const RankedLayout& each) {
    return each.layout->tiling.register_tile.volume() > fewest;
  });
}

// A backend at its best must not lose to what it gives unasked, however the cost model errs.
void add_defaults(std::vector<RankedLayout>& candidates, const std::shared_ptr<const Plan>& plan, Math math,
                  const Choices& choices, const GpuLimits& gpu) {
  for (const Choices& way : ways_to_try(*plan, choices)) {
    if (way.halo != choices.halo.value_or(1)) continue;
    try {
      candidates.push_back(rank_layouts(plan, math, way, gpu, Aim::defaults, 1)[0]);
    } catch (const Error&) {
      continue;
    }
  }
}

}  // namespace

std::vector<RankedLayout> auto_candidates(const Job& job, const Choices& choices, const GpuLimits& gpu) {
  const auto plan = std::make_shared<Plan>(plans_for(job, choices, Delivery::gather).round);
  // Summaries rule out halos, which leaves room for more shapes.
  const std::size_t shapes_per_way = plan->summaries.empty() ? 5 : most_of_a_kind;
  std::vector<RankedLayout> candidates;
  std::exception_ptr refusal;  // of the most general way
  bool swept = false;
  for (const Choices& way : ways_to_try(*plan, choices)) {
    try {
      const std::vector<RankedLayout> best =
          fixes_blocks(choices) ? rank_layouts(plan, job.math, way, gpu, Aim::defaults, 1)
                                : rank_layouts(plan, job.math, way, gpu, Aim::speed, shapes_per_way,
                                               worst_worth_trying(candidates));
      candidates.insert(candidates.end(), best.begin(), best.end());
    } catch (const Error&) {
      if (!swept) refusal = std::current_exception();
      swept |= is_most_general(way);
    }
    std::stable_sort(candidates.begin(), candidates.end(), [](const RankedLayout& a, const RankedLayout& b) {
      return a.estimated_ns < b.estimated_ns;
    });
  }
  if (candidates.empty()) std::rethrow_exception(refusal);
  if (fixes_blocks(choices)) keep_smallest_register_tiles(candidates);
  if (choices.backend == "auto") keep_the_frugal(candidates);
  keep_a_variety(candidates);
  if (choices.backend != "auto" && !fixes_blocks(choices))
    add_defaults(candidates, plan, job.math, choices, gpu);
  return candidates;
}

}  // namespace torus
