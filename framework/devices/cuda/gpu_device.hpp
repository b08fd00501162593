#pragma once

#include <memory>

#include "devices/device.hpp"
#include "devices/gpu_limits.hpp"

namespace torus {

// Why no kernel can run on that GPU, with the way out; empty if one can. Refuses a number that is none of the
// machine's GPUs, if it has any.
std::string why_no_gpu(int ordinal = 0);

// What kernels can really use of that GPU, with this toolkit. Refuses if it cannot be used.
const GpuLimits& gpu_limits(int ordinal);

// With a nonzero `allocation_seed`, buffers start at offsets drawn from it.
std::unique_ptr<Device> make_gpu_device(int ordinal, std::uint64_t allocation_seed);

}  // namespace torus
