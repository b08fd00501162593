#include "devices/gpu_limits.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/fail.hpp"
#include "core/text.hpp"

namespace torus {
namespace {

// What all multiprocessors of one architecture have, by the CUDA Programming Guide.
struct Generation {
  int architecture, threads, blocks, shared_kib_per_block, shared_kib, f32_per_f64, cluster_blocks;
};

constexpr Generation turing{75, 1024, 16, 64, 64, 32, 0};
constexpr Generation large_ampere{80, 2048, 32, 163, 164, 2, 0};
constexpr Generation ampere{86, 1536, 16, 99, 100, 64, 0};
constexpr Generation ada{89, 1536, 24, 99, 100, 64, 0};
constexpr Generation hopper{90, 2048, 32, 227, 228, 2, 16};
constexpr Generation small_blackwell{120, 1536, 24, 99, 100, 64, portable_cluster_blocks};

// The clock is the reference design's boost. A laptop's varies with its maker's power limit.
struct Card {
  std::string_view name;
  Generation generation;
  int multiprocessors, clock_mhz, gigabytes_per_second, memory_gib;
  double l2_mib;
};

// By architecture. The first of each stands for it.
constexpr std::array cards{
    Card{"Tesla T4", turing, 40, 1590, 320, 16, 4},
    Card{"NVIDIA GeForce GTX 1650", turing, 14, 1665, 128, 4, 1},
    Card{"NVIDIA GeForce GTX 1660 Ti", turing, 24, 1770, 288, 6, 1.5},
    Card{"NVIDIA GeForce RTX 2060", turing, 30, 1680, 336, 6, 3},
    Card{"NVIDIA GeForce RTX 2080 Ti", turing, 68, 1545, 616, 11, 5.5},
    Card{"NVIDIA A100", large_ampere, 108, 1410, 1555, 40, 40},
    Card{"NVIDIA A100 80GB", large_ampere, 108, 1410, 2039, 80, 40},
    Card{"NVIDIA GeForce RTX 3060 Laptop GPU", ampere, 30, 1425, 336, 6, 3},
    Card{"NVIDIA GeForce RTX 3060", ampere, 28, 1777, 360, 12, 2.25},
    Card{"NVIDIA GeForce RTX 3050 Laptop GPU", ampere, 16, 1500, 192, 4, 2},
    Card{"NVIDIA GeForce RTX 3070", ampere, 46, 1725, 448, 8, 4},
    Card{"NVIDIA GeForce RTX 3080", ampere, 68, 1710, 760, 10, 5},
    Card{"NVIDIA GeForce RTX 3090", ampere, 82, 1695, 936, 24, 6},
    Card{"NVIDIA GeForce RTX 4060 Laptop GPU", ada, 24, 1890, 256, 8, 32},
    Card{"NVIDIA GeForce RTX 4060", ada, 24, 2460, 272, 8, 24},
    Card{"NVIDIA GeForce RTX 4070 Laptop GPU", ada, 36, 1695, 256, 8, 32},
    Card{"NVIDIA GeForce RTX 4070", ada, 46, 2475, 504, 12, 36},
    Card{"NVIDIA GeForce RTX 4070 Ti", ada, 60, 2610, 504, 12, 48},
    Card{"NVIDIA GeForce RTX 4080", ada, 76, 2505, 717, 16, 64},
    Card{"NVIDIA GeForce RTX 4090", ada, 128, 2520, 1008, 24, 72},
    Card{"NVIDIA L4", ada, 58, 2040, 300, 24, 48},
    Card{"NVIDIA L40S", ada, 142, 2520, 864, 48, 96},
    Card{"NVIDIA H100", hopper, 132, 1980, 3350, 80, 50},
    Card{"NVIDIA H100 PCIe", hopper, 114, 1755, 2000, 80, 50},
    Card{"NVIDIA H200", hopper, 132, 1980, 4814, 140, 60},
    Card{"NVIDIA GeForce RTX 5070", small_blackwell, 48, 2512, 672, 12, 48},
    Card{"NVIDIA GeForce RTX 5080", small_blackwell, 84, 2617, 960, 16, 64},
    Card{"NVIDIA GeForce RTX 5090", small_blackwell, 170, 2407, 1792, 32, 96},
};

GpuLimits limits_of_card(const Card& card) {
  const Generation& generation = card.generation;
  return {.name = std::string(card.name),
          .architecture = generation.architecture,
          .multiprocessors = card.multiprocessors,
          .threads_per_multiprocessor = generation.threads,
          .blocks_per_multiprocessor = generation.blocks,
          .shared_per_block = generation.shared_kib_per_block * 1024,
          .shared_per_multiprocessor = generation.shared_kib * 1024,
          .cluster_blocks = generation.cluster_blocks,
          .f32_per_f64 = generation.f32_per_f64,
          .watchdog = card.name.find("GeForce") != std::string_view::npos,
          .clock_mhz = card.clock_mhz,
          .memory_bytes_per_second = card.gigabytes_per_second * 1e9,
          .memory_bytes = std::int64_t{card.memory_gib} << 30,
          .l2_bytes = static_cast<std::int64_t>(card.l2_mib * 0x1p20),
          .has_async_stores = generation.cluster_blocks > 0};
}

std::string without_parts(std::string text, std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts) {
    if (const std::size_t at = text.find(part); at != std::string::npos) text.erase(at, part.size());
  }
  return text;
}

// What tells one card from another: "3060laptop".
std::string essence_of_name(std::string_view name) {
  std::string squeezed = lower_case(name);
  std::erase_if(squeezed, [](char c) { return c == ' ' || c == '-' || c == '_'; });
  return without_parts(
      squeezed, {"nvidia", "geforce", "tesla", "rtx", "gtx", "gpu", "desktop", "80gbhbm3", "sxm4", "40gb"});
}

}  // namespace

const std::vector<GpuLimits>& recorded_cards() {
  static const std::vector<GpuLimits> all = [] {
    std::vector<GpuLimits> limits(cards.size());
    std::transform(cards.begin(), cards.end(), limits.begin(), limits_of_card);
    return limits;
  }();
  return all;
}

GpuLimits card_named(std::string_view name, std::string_view what) {
  std::vector<std::string> known;
  for (const GpuLimits& card : recorded_cards()) {
    if (essence_of_name(card.name) == essence_of_name(name)) return card;
    known.push_back(without_parts(card.name, {"NVIDIA ", "GeForce ", "Tesla ", " GPU"}));
  }
  reject("{}: no card '{}' is known. Give its architecture, such as sm_86, or one of these in quotes:\n{}",
         what, excerpt(name), fmt::join(known, ", "));
}

GpuLimits recorded_limits(int architecture) {
  constexpr int after_data_centre_blackwell = 110;  // from here on, a multiprocessor is of a desktop's size
  const int alike = architecture >= after_data_centre_blackwell ? small_blackwell.architecture : architecture;
  GpuLimits gpu = recorded_cards().front();
  for (const GpuLimits& card : recorded_cards()) {
    if (card.architecture > gpu.architecture && card.architecture <= alike) gpu = card;
  }
  if (gpu.architecture != architecture)
    gpu.name = fmt::format("sm_{} GPU like the {}", architecture, gpu.name);
  gpu.architecture = architecture;
  return gpu;
}

GpuLimits h100_limits() { return card_named("H100", "the card"); }
GpuLimits rtx3060_laptop_limits() { return card_named("RTX 3060 Laptop", "the card"); }

}  // namespace torus
