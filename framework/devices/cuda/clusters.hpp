// How large a cluster may be is for the driver to say: a MIG slice allows fewer blocks than its whole card.
#pragma once

#include "devices/cuda/driver.hpp"
#include "devices/device.hpp"

namespace torus::cuda {

// For blocks that each take a whole SM. Asking takes a context, so the answer is cached.
int largest_cluster(int ordinal, const GpuLimits& gpu);

// Lets the function have clusters of any size that fits. Refuses if the entry's does not.
void prepare_cluster(CUfunction function, const Entry& entry, const GpuLimits& gpu);

}  // namespace torus::cuda
