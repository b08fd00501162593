#pragma once

#include <vector>

#include "language/declarations.hpp"

namespace torus::language {

// Keeps the given order, except that each definition follows those that it reads. The model's own may read
// only those above them, while one from the command line may read, and be read by, any other.
std::vector<Definition> in_order_of_need(const std::vector<Definition>& definitions);

}  // namespace torus::language
