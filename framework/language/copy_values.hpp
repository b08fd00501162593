// Params and the counts of repeats depend on nothing but the copy.
#pragma once

#include <map>
#include <vector>

#include "language/program.hpp"

namespace torus {

// The value of each such expression in every copy; a constant gets just one. What the roots share is worked
// out once, so ask for all of them together.
std::map<ExprId, std::vector<double>> values_by_copy(const Program& program,
                                                     const std::vector<ExprId>& roots);

}  // namespace torus
