// What the commands that measure have in common.
#pragma once

#include <vector>

#include "cli/command.hpp"
#include "measure/comparison.hpp"
#include "measure/study.hpp"

namespace torus::cli {

OptionGroup method_group();

// All but its experiments.
measure::Study study_from(const Arguments& arguments);

// Starts workers from this very program, even if its file has been rebuilt since.
measure::Launcher own_launcher();

// 1 if a point failed, 3 if there were points and none could run, else 0.
int exit_status_of(const std::vector<measure::Results>& all);

void print_results_as_json(const measure::Results& results);
void print_comparison_as_json(const measure::Comparison& comparison);

}  // namespace torus::cli
