// What stored measurements show: their ranking, and which differences between two runs are real.
#pragma once

#include "measure/store/results.hpp"

namespace torus::measure {

// Fills in each timed row's `rank`, `repeats_needed` and `also_differs`.
void rank_points(Results& results);

// The row's own value of each thing that sets it apart from another of those although nobody swept it.
std::string confounds_of(const Row& row, const Rows& ranking);

// The time of each part of the row's round in each repeat, by the part's name. Empty without a breakdown.
std::map<std::string, Repeats> parts_of_round(const Row& row);

// Fills in the columns of those parts. Nothing forces them to add up, so there is a remainder.
void add_breakdown(Row& row);

// All experiments in these folders or below them, by name, with their shards merged. Rejects a folder that
// holds none, and shards from different machines or definitions. `warnings` gets a line for each gap.
std::vector<Results> gather_results(const std::vector<std::filesystem::path>& folders,
                                    std::vector<std::string>& warnings);

struct Match {
  std::string experiment;
  const Row *first = nullptr, *second = nullptr;  // either may be missing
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
