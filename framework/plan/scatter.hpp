#pragma once

#include <functional>

#include "language/program.hpp"
#include "plan/graph.hpp"

namespace torus {

// A step's value with its weighted sums of neighbours as Kind::scattered values. Refuses a step that uses a
// neighbour in any other way. `evaluate` lowers an expression as it stands.
ValueId lower_as_scatter(const Program& program, const Step& step, Graph& graph,
                         const std::function<ValueId(ExprId)>& evaluate);

}  // namespace torus
