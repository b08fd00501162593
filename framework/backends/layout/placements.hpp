// The ways to cut a torus into tiles and patches that obey a user's choices. Not all of them will fit a GPU.
#pragma once

#include <vector>

#include "codegen/kernel_spec.hpp"
#include "devices/gpu_limits.hpp"

namespace torus {

constexpr int usual_threads = 256;  // of a block

// For the spec's plan, policies and skeleton.
std::vector<Placement> placements_for(const KernelSpec& spec, const Choices& choices, const GpuLimits& gpu);

}  // namespace torus
