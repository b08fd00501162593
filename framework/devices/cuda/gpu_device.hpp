#pragma once

#include <memory>

#include "devices/device.hpp"
#include "devices/gpu_limits.hpp"

namespace torus {

// Why no kernel can run on a GPU here, with the way out; empty if one can.
std::string why_no_gpu();

// Refuses if that GPU cannot be used.
const GpuLimits& gpu_limits(int ordinal);

// With a nonzero `allocation_seed`, buffers start at offsets drawn from it.
std::unique_ptr<Device> make_gpu_device(int ordinal, std::uint64_t allocation_seed);

}  // namespace torus
