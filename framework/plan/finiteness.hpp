#pragma once

#include <vector>

#include "plan/graph.hpp"

namespace torus {

// Which of a round's `fields` must be checked in every round. The others cannot stop being finite without
// leaving the carried `state` not finite for good, so one check of the state after many rounds covers them.
std::vector<ValueId> needing_checks(const Graph& graph, const std::vector<ValueId>& fields,
                                    const std::vector<ValueId>& state);

}  // namespace torus
