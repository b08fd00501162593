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
      : spec_(std::move(spec)), choices_(choices), gpu_(gpu), aim_(aim), estimator_(*spec_.plan, gpu) {
    // A default must be the same whichever backend is chosen, or --backend would change two things.
    const bool is_compared =
        aim == Aim::plain && spec_.repeats_rounds && spec_.transport->delivery == Delivery::gather;
    for (const TransportPolicy& transport : transport_policies())
      if (is_compared ? transport.delivery == Delivery::gather : &transport == spec_.transport)
        rivals_.push_back(&transport);
  }

  std::vector<RankedLayout> best(std::size_t count, double worst_ns = HUGE_VAL) {
    for (const Skeleton skeleton : skeletons_for(spec_, choices_)) {
      if (skeleton == Skeleton::march && aim_ == Aim::early_start) continue;
      spec_.skeleton = skeleton;
      for (const Placement& placement : placements_for(with(rivals_[0]), choices_, gpu_)) consider(placement);
    }
    const std::size_t possible = candidates_.size();
    std::erase_if(candidates_, [&](const Candidate& each) { return each.estimated_ns > worst_ns; });
    if (possible > 0 && candidates_.empty()) return {};
    std::stable_sort(candidates_.begin(), candidates_.end(), [](const Candidate& a, const Candidate& b) {
      return std::tie(a.tier, a.estimated_ns) < std::tie(b.tier, b.estimated_ns);
    });
    std::vector<RankedLayout> found;
    std::optional<RankedLayout> for_this_backend_alone;
    for (std::size_t k = 0; k < candidates_.size() && found.size() < count; ++k) {
      spec_.skeleton = candidates_[k].skeleton;
      spec_.placement = candidates_[k].placement;
      KernelSpec spec = spec_;
      const Obstacle obstacle = complete(spec);
      if (obstacle != Obstacle::none) {
        if (k == 0) nearest_miss_ = {obstacle, spec};
      } else if (suits_rivals()) {
        found.push_back({spec, candidates_[k].estimated_ns});
      } else if (!for_this_backend_alone) {
        for_this_backend_alone = {spec, candidates_[k].estimated_ns};
      }
    }
    if (found.empty() && for_this_backend_alone) return {*for_this_backend_alone};
    if (found.empty() && aim_ == Aim::early_start)
      return Search(spec_, choices_, gpu_, Aim::speed).best(count, worst_ns);
    if (found.empty()) refuse("{}", explain(nearest_miss_.first, nearest_miss_.second, gpu_));
    return found;
  }

 private:
  KernelSpec with(const TransportPolicy* transport) const {
    KernelSpec spec = spec_;
    spec.transport = transport;
    return spec;
  }

  Obstacle complete(KernelSpec& spec) const {
    assign_blocks(spec, gpu_, estimator_);
    return finish_layout(spec, gpu_, estimator_);
  }

  bool suits_rivals() const {
    return std::ranges::all_of(rivals_, [&](const TransportPolicy* rival) {
      KernelSpec spec = with(rival);
      return rival == spec_.transport || complete(spec) == Obstacle::none;
    });
  }

  void consider(const Placement& placement) {
    spec_.placement = placement;
    const Obstacle obstacle = assign_blocks(spec_, gpu_, estimator_);
    if (obstacle == Obstacle::none) {
      double mean_ns = 0;
      for (const TransportPolicy* rival : rivals_) {
        KernelSpec spec = with(rival);
        if (rival != spec_.transport) assign_blocks(spec, gpu_, estimator_);
        mean_ns += estimator_.round_ns(spec) / static_cast<double>(rivals_.size());
      }
      candidates_.push_back({spec_.skeleton, placement, tier(), mean_ns});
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
    KernelSpec hungriest = with(rivals_[0]);
    assign_blocks(hungriest, gpu_, estimator_);
    const bool spills = spec_.repeats_rounds &&
                        estimator_.registers_to_be_safe(hungriest) > estimator_.registers_given(hungriest);
    const Launch launch = spec_.sync->launch;
    if (launch == Launch::one_block || launch == Launch::cluster)
      return (spills ? 4 : cells == 1 ? 0 : 2) + loose;

    const bool is_usual = placement.team_threads() == usual_threads ||
                          (nodes <= usual_threads && placement.threads == placement.extent);
    const int size = choices_.block || is_usual ? 0 : 2;
    if (spec_.skeleton == Skeleton::resident)
      return (spills ? 1000 : 4 * static_cast<int>(cells)) + size + loose;
    // Several nodes keep more loads in flight, once every SM has work.
    const bool is_large =
        spec_.stride() > std::int64_t{gpu_.multiprocessors} * gpu_.threads_per_multiprocessor;
    return (spills ? 600 + 8 * static_cast<int>(cells) : 500) + (cells == (is_large ? 4 : 1) ? 0 : 4) + size +
           loose;
  }

  KernelSpec spec_;
  const Choices& choices_;
  const GpuLimits& gpu_;
  Aim aim_;
  Estimator estimator_;
  std::vector<const TransportPolicy*> rivals_;  // that a layout is judged by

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
               .nodes_per_thread = choices.nodes_per_thread,
               .style = choices.style};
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
