#pragma once

#include <vector>

#include "api/torus.hpp"
#include "language/program.hpp"

namespace torus {

// The params that depend on `copy`, with their value in each. None if there is only one copy.
std::vector<Figure> copy_params(const Program& program);

}  // namespace torus
