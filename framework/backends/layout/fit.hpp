// Holds a layout against a GPU's limits.
#pragma once

#include <optional>
#include <string>

#include "backends/layout/estimate.hpp"

namespace torus {

// What stands in a layout's way. It is worded only if nothing else can run either.
enum class Obstacle {
  none,
  threads,
  rim,
  windows,
  not_one_block,
  not_one_cluster,
  not_resident,
  shared_memory,
  too_many_tiles
};

// Sets the spec's blocks from its placement, in a few steps of arithmetic.
Obstacle assign_blocks(KernelSpec& spec, const GpuLimits& gpu, const Estimator& estimator);

// Then completes it, which is slower, and checks its shared memory.
Obstacle finish_layout(KernelSpec& spec, const GpuLimits& gpu, const Estimator& estimator);

// The reason, the limit and the way out.
std::string explain(Obstacle obstacle, const KernelSpec& spec, const GpuLimits& gpu);

}  // namespace torus
