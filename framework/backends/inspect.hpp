// What a GPU backend would do, worked out without running it. With no GPU, plans are for an H100.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <variant>

#include "backends/network_use.hpp"
#include "backends/ranks/cutting.hpp"
#include "devices/gpu_limits.hpp"
#include "engine/description.hpp"
#include "engine/job.hpp"
#include "plan/explanation.hpp"

namespace torus {

// Of a round as `bench` would time it.
Explanation explain_round(const Job& job, Choices choices);

// The GPU to plan for: a card, or an architecture such as 86 for sm_86. That of this machine's GPU, or 0,
// means that GPU itself.
using TargetGpu = std::variant<int, GpuLimits>;

struct PlannedKernel {
  GpuLimits gpu;
  std::string backend, flags;
  KernelDescription kernel;  // without what only compiling tells: registers and occupancy
};

PlannedKernel plan_for_gpu(const Job& job, const Choices& choices, const TargetGpu& target);

enum class Listing { source, ptx };

// The rounds' kernel as text: a tuned one with its headers pasted in.
std::string emit_kernel(const Job& job, const Choices& choices, Listing listing, const TargetGpu& target = 0);

// The files of a program that runs the plain kernel by itself, but for its loaded data.
std::map<std::string, std::string> export_program(const Job& job, const Choices& choices,
                                                  const TargetGpu& target = 0);

struct ThreadPlace {
  std::int64_t block = 0;
  int warp = 0;
};

struct NodeMap : PlannedKernel {
  std::function<ThreadPlace(Vec node)> place_of;  // in the first copy
  NetworkUse use;
  // Under --ranks. The kernel is then one rank's, and blocks are numbered rank after rank.
  std::optional<Cut> cut;
  RankTraffic traffic;
};

NodeMap map_nodes(const Job& job, const Choices& choices, const TargetGpu& target = 0);

}  // namespace torus
