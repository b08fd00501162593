// What differs between the rows of a ranking although nobody swept it.
#pragma once

#include <string>
#include <vector>

#include "measure/row.hpp"

namespace torus::measure {

// The row's own value of each such thing: "block 32x8, spills 352 B". Empty if the comparison is fair.
std::string confounds_of(const Row& row, const std::vector<const Row*>& ranking);

}  // namespace torus::measure
