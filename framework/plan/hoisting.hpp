#pragma once

#include <vector>

#include "plan/graph.hpp"

namespace torus {

// The values that are the same in every round and are worth a buffer each, given what a round must work out
// (`roots`) and the values of the constant fields. Cheap functions of the coordinates are left to the kernel.
std::vector<ValueId> choose_hoisted(const Graph& graph, const std::vector<ValueId>& roots,
                                    const std::vector<ValueId>& constant_fields);

}  // namespace torus
