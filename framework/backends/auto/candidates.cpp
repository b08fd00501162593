#include "backends/auto/candidates.hpp"

#include <algorithm>
#include <exception>

#include "backends/compiled/compiled_engine.hpp"
#include "core/error.hpp"

namespace torus {
namespace {

// `--size 256x39 --block 256` means 39 blocks, so a block alone leaves each thread as few nodes as will fit.
bool fixes_blocks(const Choices& choices) { return choices.block && !choices.nodes_per_thread && !choices.halo; }

std::vector<int> halos_to_try(const Plan& plan, const Choices& choices) {
  if (choices.halo) return {*choices.halo};
  if (!plan.summaries.empty() || fixes_blocks(choices)) return {1};
  // With no neighbours there is no rim to pay for.
  if (plan.reach() == Vec{}) return {1, 64};
  if (plan.size.dimensions == 1) return {1, 4, 16, 64};
  if (plan.size.dimensions == 3) return {1, 2, 3, 4};
  return {1, 2, 4, 6, 8, 10, 12, 16};
}

// Shuffles are the quickest links between registers. In a sweep the L1 cache does as well, with no barrier.
std::vector<Choices> ways_to_try(const Plan& plan, const Choices& choices) {
  std::vector<Choices> ways;
  for (const SyncPolicy& sync : sync_policies()) {
    // A graph is the same launches for less, and where a grid sync fits, mailboxes do.
    const bool is_outdone = sync.launch == Launch::per_exchange || (sync.is_persistent() && sync.can_sweep());
    if (choices.sync ? *choices.sync != sync.name : is_outdone) continue;
    for (const int halo : halos_to_try(plan, choices)) {
      Choices& way = ways.emplace_back(choices);
      way.backend = !sync.is_persistent() && halo == 1 ? "global" : "shuffle";
      way.sync = sync.name;
      way.halo = halo;
    }
  }
  return ways;
}

void keep_smallest_patches(std::vector<RankedLayout>& candidates) {
  std::int64_t fewest = most_nodes_per_thread;
  for (const RankedLayout& each : candidates) fewest = std::min(fewest, each.spec.placement.patch.volume());
  std::erase_if(candidates, [&](const RankedLayout& each) { return each.spec.placement.patch.volume() > fewest; });
}

}  // namespace

std::vector<RankedLayout> auto_candidates(const Job& job, const Choices& choices, const GpuLimits& gpu) {
  constexpr std::size_t shapes_per_way = 4, most_candidates = 16;
  constexpr double hopeless = 2;  // times the best estimate
  const auto plan = std::make_shared<Plan>(plans_for(job, choices, Delivery::gather).round);
  std::vector<RankedLayout> candidates;
  std::exception_ptr first_refusal;
  for (const Choices& way : ways_to_try(*plan, choices)) {
    try {
      const std::vector<RankedLayout> best = fixes_blocks(choices) ? rank_layouts(plan, job.math, way, gpu, Aim::plain, 1) : rank_layouts(plan, job.math, way, gpu, Aim::speed, shapes_per_way);
      candidates.insert(candidates.end(), best.begin(), best.end());
    } catch (const Error&) {
      if (!first_refusal) first_refusal = std::current_exception();
    }
  }
  if (candidates.empty()) std::rethrow_exception(first_refusal);
  if (fixes_blocks(choices)) keep_smallest_patches(candidates);
  std::stable_sort(candidates.begin(), candidates.end(), [](const RankedLayout& a, const RankedLayout& b) {
    return a.estimated_ns < b.estimated_ns;
  });
  const double limit = hopeless * candidates[0].estimated_ns;
  std::erase_if(candidates, [&](const RankedLayout& each) { return each.estimated_ns > limit; });
  candidates.resize(std::min(candidates.size(), most_candidates));
  return candidates;
}

}  // namespace torus
