// Measurements as text for a terminal.
#pragma once

#include <string>
#include <vector>

#include "measure/comparison.hpp"
#include "measure/results.hpp"

namespace torus::measure {

// Three or more significant digits with commas between thousands: "47.3", "1,194".
std::string readable(double value);

// Each is empty if there is nothing to warn of.
std::string power_warning(const std::vector<const Row*>& rows);
std::string confound_warning(const std::vector<const Row*>& rows);
std::vector<std::string> ranking_cautions(const Results& results);  // those that are not empty

// A sentence for each way in which the rounds differ from the model as typed.
std::vector<std::string> optimisations(const std::vector<const Row*>& rows);

// What a shared rank means, and how many repeats these rows need if they have too few to be ranked.
std::string ranking_rule(const std::vector<const Row*>& rows);

// The ranked points, their breakdown, and the points that have no time with their reasons.
std::string ranked_table(const Results& results);

// "9 ok, 3 skipped".
std::string count_statuses(const Results& results);

// A sentence for each reason why points have no time, and those as lines.
std::vector<std::string> untimed_points(const Results& results);
std::string list_untimed(const Results& results);

std::string comparison_table(const Comparison& comparison);

}  // namespace torus::measure
