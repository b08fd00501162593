// Finds the values that integers can compute with the very result that floating point would give.
#pragma once

#include <optional>
#include <vector>

#include "plan/plan.hpp"

namespace torus {

struct WholeRange {
  double low = 0, high = 0;
};

// Per value: its range, if it is always a whole number that the model's type holds exactly, and never -0.
std::vector<std::optional<WholeRange>> find_whole_numbers(const Plan& plan);

}  // namespace torus
