// Which choices go together, before any shape is tried.
#pragma once

#include <vector>

#include "codegen/kernel_spec.hpp"
#include "devices/gpu_limits.hpp"

namespace torus {

// A spec with its policies but no placement yet. Refuses choices that no placement could serve.
KernelSpec policies_for(const std::shared_ptr<const Plan>& plan, Math math, const Choices& choices,
                        const GpuLimits& gpu);

// The skeletons that can run it.
std::vector<Skeleton> skeletons_for(const KernelSpec& spec, const Choices& choices);

}  // namespace torus
