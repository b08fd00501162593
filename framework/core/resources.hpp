#pragma once

#include <map>
#include <string_view>

namespace torus {

// The files built into the program, by name: "models/thesis.torus", "kernels/tuned/sync/grid.cuh".
const std::map<std::string_view, std::string_view>& resources();

}  // namespace torus
