#include <fmt/format.h>

#include "measure/analysis/analysis.hpp"

namespace torus::measure {
namespace {

std::vector<Match> match_points(const Results& first, const Results& second) {
  std::vector<Match> matches;
  std::vector<const Row*> unmatched;
  for (const Row& point : first.points) matches.push_back({first.manifest.experiment, &point});
  for (const Row& point : second.points) unmatched.push_back(&point);

  const bool one_each = matches.size() == 1 && unmatched.size() == 1;
  for (const auto name : {&Row::options, &Row::label}) {
    for (Match& match : matches) {
      const auto partner = std::ranges::find_if(
          unmatched, [&](const Row* point) { return one_each || point->*name == match.first->*name; });
      if (match.second != nullptr || partner == unmatched.end()) continue;
      match.second = *partner;
      unmatched.erase(partner);
    }
  }
  for (const Row* point : unmatched) matches.push_back({first.manifest.experiment, nullptr, point});
  return matches;
}

void add_cautions(const Results& first, const Results& second, const std::vector<Match>& matches,
                  std::vector<std::string>& cautions) {
  const auto texts = [](const Results& results) {
    std::string all;
    for (const ModelSource& model : results.manifest.models) all += model.text;
    return all;
  };
  const std::string& name = first.manifest.experiment;
  if (texts(first) != texts(second)) cautions.push_back(name + ": the two runs are of different models");
  for (const Match& match : matches) {
    if (!match.comparable()) continue;
    const std::string &one = match.first->options, &other = match.second->options;
    if (one != other) cautions.push_back(fmt::format("{}: `{}` is set against `{}`", name, one, other));
  }
}

void judge_together(std::vector<Match>& matches) {
  std::vector<Match*> comparable;
  std::vector<std::pair<Repeats, Repeats>> times;
  for (Match& match : matches) {
    if (!match.comparable()) continue;
    comparable.push_back(&match);
    times.emplace_back(match.first->times(), match.second->times());
  }
  const std::vector<Difference> differences = find_differences(times);
  for (std::size_t i = 0; i < comparable.size(); ++i) comparable[i]->difference = differences[i];
}

}  // namespace

std::string Match::verdict() const {
  if (first == nullptr) return "only in the second";
  if (second == nullptr) return "only in the first";
  if (!first->ok()) return name_of(first->status) + " in the first";
  if (!second->ok()) return name_of(second->status) + " in the second";
  if (difference.real)
    return difference.ratio > 1 ? "different: second is slower" : "different: second is faster";
  if (difference.repeats_needed == 0) return "indistinguishable";
  return fmt::format("too few repeats to tell: it needs {} on each side", difference.repeats_needed);
}

Comparison compare_results(const std::vector<Results>& first, const std::vector<Results>& second) {
  Comparison comparison;
  const bool one_each = first.size() == 1 && second.size() == 1;
  const auto partner_in = [&](const std::vector<Results>& others, const Results& results) {
    const auto partner = std::ranges::find_if(others, [&](const Results& other) {
      return one_each || other.manifest.experiment == results.manifest.experiment;
    });
    if (partner != others.end()) return &*partner;
    comparison.cautions.push_back(results.manifest.experiment + " is in only one of the runs");
    return static_cast<const Results*>(nullptr);
  };
  for (const Results& results : second) partner_in(first, results);
  for (const Results& results : first) {
    const Results* partner = partner_in(second, results);
    if (partner == nullptr) continue;
    std::vector<Match> matches = match_points(results, *partner);
    judge_together(matches);
    add_cautions(results, *partner, matches, comparison.cautions);
    comparison.matches.insert(comparison.matches.end(), matches.begin(), matches.end());
  }
  return comparison;
}

}  // namespace torus::measure
