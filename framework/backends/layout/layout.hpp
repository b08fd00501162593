// From a user's choices to a kernel's layout on one GPU.
#pragma once

#include <cmath>
#include <memory>
#include <vector>

#include "codegen/kernel_spec.hpp"
#include "devices/gpu_limits.hpp"
#include "engine/description.hpp"

namespace torus {

struct RankedLayout {
  KernelSpec spec;
  double estimated_ns = 0;
};

enum class Aim {
  plain,        // the defaults: a thread has one node wherever that fits
  speed,        // only the estimate counts
  early_start,  // the same, but without marching tiles, which take seconds longer to compile
};

// At most `count` layouts of the rounds that obey the choices, the best first. Refuses if there is none.
// Those estimated above `worst_ns` are left out, which saves completing them.
std::vector<RankedLayout> rank_layouts(const std::shared_ptr<const Plan>& plan, Math math,
                                       const Choices& choices, const GpuLimits& gpu, Aim aim,
                                       std::size_t count, double worst_ns = HUGE_VAL);

// The layout of a start or a preview: a launch per exchange.
KernelSpec lay_out_once(Plan plan, Math math, const Choices& choices, const GpuLimits& gpu);

// The choices that ask for just this layout.
Choices choices_for(const KernelSpec& spec, Choices base);
std::string flags_for(const Choices& choices);

KernelDescription describe_layout(const KernelSpec& spec);

}  // namespace torus
