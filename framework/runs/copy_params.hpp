#pragma once

#include <vector>

#include "language/program.hpp"
#include "runs/results.hpp"

namespace torus {

// The params that depend on `copy`, with their value in each. None if there is only one copy.
std::vector<Figure> copy_params(const Program& program);

}  // namespace torus
