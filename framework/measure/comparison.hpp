// Which differences between two stored runs are real.
#pragma once

#include <string>
#include <vector>

#include "measure/differences.hpp"
#include "measure/results.hpp"

namespace torus::measure {

struct Match {
  std::string experiment;
  const PointResult *first = nullptr, *second = nullptr;  // either may be missing
  Difference difference;

  bool comparable() const { return first != nullptr && second != nullptr && first->ok() && second->ok(); }
  std::string verdict() const;
};

struct Comparison {
  std::vector<Match> matches;
  std::vector<std::string> cautions;  // what else differs between the runs
};

// Experiments are paired by name and points by their settings, or else by their label. Where each side has
// only one, those two are paired. False alarms are held to 5% in each experiment.
Comparison compare_results(const std::vector<Results>& first, const std::vector<Results>& second);

}  // namespace torus::measure
