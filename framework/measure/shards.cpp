#include "measure/shards.hpp"

#include <algorithm>
#include <map>

#include "measure/subject.hpp"

namespace torus::measure {
namespace {

constexpr double most_shares_kept_whole = 1.5;

// Before it is measured, a row lacks the cells that its engine will settle.
bool may_pass(const Row& row, const Filter& filter) {
  return std::all_of(filter.begin(), filter.end(), [&](const auto& condition) {
    const auto& [column, values] = condition;
    const std::string& cell = text_in(row, column);
    return cell.empty() || cell == "auto" || std::find(values.begin(), values.end(), cell) != values.end();
  });
}

// For each point, a number that it shares with those that it is compared with.
std::vector<int> comparison_groups(const Experiment& experiment) {
  const std::vector<Subject> subjects = subjects_of(experiment.points, false);
  std::map<std::string, int> jobs;
  std::vector<int> groups;
  for (const Point& point : experiment.points)
    groups.push_back(jobs.try_emplace(job_identity(point), point.number).first->second);
  for (const Number& ratio : experiment.presentation.numbers) {
    int joint = 0;
    for (std::size_t i = 0; i < groups.size() && !ratio.over.empty(); ++i) {
      if (!may_pass(subjects[i].facts, ratio.only) && !may_pass(subjects[i].facts, ratio.over)) continue;
      const int own = groups[i];
      if (joint == 0) joint = own;
      std::replace(groups.begin(), groups.end(), own, joint);
    }
  }
  return groups;
}

}  // namespace

std::vector<std::vector<int>> deal_to_shards(const std::vector<Experiment>& experiments, int shards) {
  std::vector<std::vector<int>> deal;
  double share = 0;
  for (const Experiment& experiment : experiments)
    share += static_cast<double>(deal.emplace_back(experiment.points.size()).size()) / shards;

  std::vector<std::vector<int*>> lots;
  for (std::size_t e = 0; e < deal.size(); ++e) {
    const bool whole = static_cast<double>(deal[e].size()) <= most_shares_kept_whole * share;
    const std::vector<int> groups = whole ? deal[e] : comparison_groups(experiments[e]);
    std::map<int, std::vector<int*>> members;
    for (std::size_t i = 0; i < groups.size(); ++i) members[groups[i]].push_back(&deal[e][i]);
    for (const auto& [group, lot] : members) lots.push_back(lot);
  }
  // The largest first, each to the shard that has least.
  std::stable_sort(lots.begin(), lots.end(),
                   [](const auto& a, const auto& b) { return a.size() > b.size(); });
  std::vector<std::size_t> loads(shards);
  for (const std::vector<int*>& lot : lots) {
    const auto lightest = std::min_element(loads.begin(), loads.end());
    *lightest += lot.size();
    for (int* shard : lot) *shard = static_cast<int>(lightest - loads.begin()) + 1;
  }
  return deal;
}

}  // namespace torus::measure
