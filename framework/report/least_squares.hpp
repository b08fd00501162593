#pragma once

#include <vector>

namespace torus::report {

using Matrix = std::vector<std::vector<double>>;  // by row

// The weights, none negative, whose sums over each row come closest to its target, which is positive. Errors
// count in relation to their target, and those beyond a few percent only linearly (Huber), so that a few
// points that no term describes do not spoil the rest.
std::vector<double> fit_nonnegative(const Matrix& terms, const std::vector<double>& targets);

}  // namespace torus::report
