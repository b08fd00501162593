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
          .l2_bytes = std::int64_t{3} << 20,
          .has_async_stores = false};
}

GpuLimits t4_limits() {
  return {.name = "Tesla T4",
          .architecture = 75,
          .multiprocessors = 40,
          .threads_per_multiprocessor = 1024,
          .blocks_per_multiprocessor = 16,
          .shared_per_block = 64 * 1024,
          .shared_per_multiprocessor = 64 * 1024,
          .f32_per_f64 = 32,
          .clock_mhz = 1590,
          .memory_clock_mhz = 5001,
          .memory_bytes_per_second = 320e9,
          .memory_bytes = std::int64_t{16} << 30,
          .l2_bytes = std::int64_t{4} << 20,
          .has_async_stores = false};
}

GpuLimits recorded_limits(int architecture) {
  constexpr int ampere = 80, hopper = 90, after_data_centre_blackwell = 110;
  // The small chips after Hopper have clusters, but an SM of the laptop's size.
  const bool is_like_h100 = architecture >= hopper && architecture < after_data_centre_blackwell;
  GpuLimits gpu = architecture < ampere ? t4_limits()
                  : is_like_h100        ? h100_limits()
                                        : rtx3060_laptop_limits();
  gpu.architecture = architecture;
  gpu.has_async_stores = architecture >= hopper;
  if (architecture >= after_data_centre_blackwell) gpu.cluster_blocks = portable_cluster_blocks;
  return gpu;
}

}  // namespace torus
