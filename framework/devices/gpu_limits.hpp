#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace torus {

// What a GPU offers, as plain data, so that choices can be planned and tested without one.
struct GpuLimits {
  std::string name;
  int architecture = 0;  // 86 for sm_86
  int multiprocessors = 0;
  int threads_per_block = 1024, threads_per_multiprocessor = 0, blocks_per_multiprocessor = 0;
  int shared_per_block = 0, shared_per_multiprocessor = 0;
  int registers_per_multiprocessor = 65536;
  int cluster_blocks = 0;  // 0: no clusters
  int f32_per_f64 = 2;     // how many times slower f64 arithmetic is
  bool cooperative = true;
  bool watchdog = false;  // it drives a display, which ends long kernels
  int clock_mhz = 0, memory_clock_mhz = 0;
  double memory_bytes_per_second = 0;
  std::int64_t memory_bytes = 0, l2_bytes = 0;
  bool has_async_stores = true;  // kernels can use st.async, which takes sm_90 and CUDA 12.1
};

// What any GPU with clusters allows without being asked.
constexpr int portable_cluster_blocks = 8;

// Cards that can be planned for without being here.
const std::vector<GpuLimits>& recorded_cards();

// One of those by its name, however that is spaced, and with or without the brand: "RTX 3060 Laptop", "h100".
// Rejects any other, listing them. `what` names the option.
GpuLimits card_named(std::string_view name, std::string_view what);

// The card to plan for when only its architecture is known: the first that has it, or else the most alike.
GpuLimits recorded_limits(int architecture);

// The card that the emulator stands for, and that plans are made for where there is no GPU.
GpuLimits h100_limits();
GpuLimits rtx3060_laptop_limits();

}  // namespace torus
