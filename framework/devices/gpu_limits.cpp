#include "devices/gpu_limits.hpp"

namespace torus {

GpuLimits h100_limits() {
  return {.name = "NVIDIA H100",
          .architecture = 90,
          .multiprocessors = 132,
          .threads_per_multiprocessor = 2048,
          .blocks_per_multiprocessor = 32,
          .shared_per_block = 227 * 1024,
          .shared_per_multiprocessor = 228 * 1024,
          .cluster_blocks = 16,
          .clock_mhz = 1980,
          .memory_clock_mhz = 2619,
          .memory_bytes_per_second = 3.35e12,
          .memory_bytes = std::int64_t{80} << 30,
          .l2_bytes = std::int64_t{50} << 20};
}

GpuLimits rtx3060_laptop_limits() {
  return {.name = "NVIDIA GeForce RTX 3060 Laptop GPU",
          .architecture = 86,
          .multiprocessors = 30,
          .threads_per_multiprocessor = 1536,
          .blocks_per_multiprocessor = 16,
          .shared_per_block = 99 * 1024,
          .shared_per_multiprocessor = 100 * 1024,
          .f32_per_f64 = 64,
          .watchdog = true,
          .clock_mhz = 1425,
          .memory_clock_mhz = 7001,
          .memory_bytes_per_second = 336e9,
          .memory_bytes = std::int64_t{6} << 30,
          .l2_bytes = std::int64_t{3} << 20};
}

}  // namespace torus
