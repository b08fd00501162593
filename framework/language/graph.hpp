// A program's expressions as a graph. Nothing here recurses, since a sum may be 20,000 terms deep.
#pragma once

#include <functional>
#include <vector>

#include "language/program.hpp"

namespace torus::language {

// The roots and all that they are made of, once each and arguments first. It does not look inside a
// `boundary`.
std::vector<ExprId> parts_of(const Program& program, const std::vector<ExprId>& roots,
                             const std::function<bool(ExprId)>& boundary = {});

// Removes the expressions that nothing uses, which folding leaves behind.
void drop_unused_expressions(Program& program);

}  // namespace torus::language
