#include "backends/layout/layout.hpp"

#include <algorithm>
#include <tuple>

#include "backends/layout/fit.hpp"
#include "backends/layout/placements.hpp"
#include "backends/layout/request.hpp"
#include "core/fail.hpp"

namespace torus {
namespace {

struct Candidate {
  Skeleton skeleton;
  Placement placement;
  int tier = 0;  // lower tiers win, whatever the estimate
  double estimated_ns = 0;
};

class Search {
 public:
  Search(KernelSpec spec, const Choices& choices, const GpuLimits& gpu, Aim aim)
      : spec_(std::move(spec)), choices_(choices), gpu_(gpu), aim_(aim), estimator_(*spec_.plan, gpu) {}

  std::vector<RankedLayout> best(std::size_t count, double worst_ns = HUGE_VAL) {
    for (const Skeleton skeleton : skeletons_for(spec_, choices_)) {
      if (skeleton == Skeleton::march && aim_ == Aim::early_start) continue;
      spec_.skeleton = skeleton;
      for (const Placement& placement : placements_for(spec_, choices_, gpu_)) consider(placement);
    }
    const std::size_t possible = candidates_.size();
    std::erase_if(candidates_, [&](const Candidate& each) { return each.estimated_ns > worst_ns; });
    if (possible > 0 && candidates_.empty()) return {};
    std::stable_sort(candidates_.begin(), candidates_.end(), [](const Candidate& a, const Candidate& b) {
      return std::tie(a.tier, a.estimated_ns) < std::tie(b.tier, b.estimated_ns);
    });
    std::vector<RankedLayout> found;
    for (std::size_t k = 0; k < candidates_.size() && found.size() < count; ++k) {
      KernelSpec spec = spec_;
      spec.skeleton = candidates_[k].skeleton;
      spec.placement = candidates_[k].placement;
      assign_blocks(spec, gpu_, estimator_);
      const Obstacle obstacle = finish_layout(spec, gpu_, estimator_);
      if (obstacle == Obstacle::none) found.push_back({spec, candidates_[k].estimated_ns});
      if (obstacle != Obstacle::none && k == 0) nearest_miss_ = {obstacle, spec};
    }
    if (found.empty() && aim_ == Aim::early_start)
      return Search(spec_, choices_, gpu_, Aim::speed).best(count, worst_ns);
    if (found.empty()) refuse("{}", explain(nearest_miss_.first, nearest_miss_.second, gpu_));
    return found;
  }

 private:
  void consider(const Placement& placement) {
    spec_.placement = placement;
    const Obstacle obstacle = assign_blocks(spec_, gpu_, estimator_);
    if (obstacle == Obstacle::none) {
      candidates_.push_back({spec_.skeleton, placement, tier(), estimator_.round_ns(spec_)});
    } else if (const KernelSpec& nearest = nearest_miss_.second;
               std::pair(obstacle, placement.tile().volume()) >
               std::pair(nearest_miss_.first, nearest.placement.tile().volume())) {
      nearest_miss_ = {obstacle, spec_};
    }
  }

  int tier() const {
    const Placement& placement = spec_.placement;
    const std::int64_t cells = placement.patch.volume(), nodes = placement.extent.volume();
    const bool is_asked_volume = choices_.block && choices_.block->dimensions == 1;
    const int loose =
        is_asked_volume && placement.tiles().volume() * placement.tile().volume() != nodes ? 1 : 0;

    if (aim_ != Aim::plain || placement.halo > 1) return loose;
    const bool spills = estimator_.registers_wanted(spec_) > estimator_.registers_given(spec_);
    const Launch launch = spec_.sync->launch;
    if (launch == Launch::one_block || launch == Launch::cluster) return (cells == 1 ? 0 : 2) + loose;

    const bool is_usual = placement.team_threads() == usual_threads ||
                          (nodes <= usual_threads && placement.threads == placement.extent);
    const int size = choices_.block || is_usual ? 0 : 2;
    if (spec_.skeleton == Skeleton::resident)
      return (spills && cells > 1 ? 1000 : 0) + 4 * static_cast<int>(cells) + size + loose;
    // Several nodes keep more loads in flight, once every SM has work.
    const bool is_large =
        spec_.stride() > std::int64_t{gpu_.multiprocessors} * gpu_.threads_per_multiprocessor;
    return 500 + (cells == (is_large ? 4 : 1) ? 0 : 4) + size + loose;
  }

  KernelSpec spec_;
  const Choices& choices_;
  const GpuLimits& gpu_;
  Aim aim_;
  Estimator estimator_;

  std::vector<Candidate> candidates_;
  std::pair<Obstacle, KernelSpec> nearest_miss_;
};

}  // namespace

std::vector<RankedLayout> rank_layouts(const std::shared_ptr<const Plan>& plan, Math math,
                                       const Choices& choices, const GpuLimits& gpu, Aim aim,
                                       std::size_t count, double worst_ns) {
  return Search(policies_for(plan, math, choices, gpu), choices, gpu, aim).best(count, worst_ns);
}

KernelSpec lay_out_once(Plan plan, Math math, const Choices& choices, const GpuLimits& gpu) {
  Choices once{.backend = choices.backend,
               .sync = "launch",
               .block = choices.block,
               .nodes_per_thread = choices.nodes_per_thread};
  // Hops would take a buffer for every range and digest.
  if (choices.summary &&
      find_policy(summary_policies(), *choices.summary, "--summary")->tally != Tally::per_node)
    once.summary = choices.summary;
  // With no links to carry, one kernel serves all backends.
  const bool reads =
      std::any_of(plan.phases.begin(), plan.phases.end(), [](const Phase& p) { return !p.reads.empty(); });
  if (!reads && plan.scatter_slots() == 0) once.backend = "global";
  KernelSpec spec = policies_for(std::make_shared<Plan>(std::move(plan)), math, once, gpu);
  spec.repeats_rounds = false;
  return Search(spec, once, gpu, Aim::plain).best(1)[0].spec;
}

}  // namespace torus
