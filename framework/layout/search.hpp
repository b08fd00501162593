// From a user's choices to a kernel's layout on one GPU.
#pragma once

#include <cmath>
#include <memory>
#include <vector>

#include "layout/layout.hpp"

namespace torus {

struct RankedLayout {
  SharedLayout layout;
  double estimated_ns = 0;
};

enum class Aim {
  defaults,  // the same for every backend; a thread has one node wherever that fits
  speed,     // only the estimate counts
};

// At most `count` layouts of the rounds that obey the choices, the best first. Refuses if there is none.
// Those estimated above `worst_ns` are left out, which saves completing them.
std::vector<RankedLayout> rank_layouts(const std::shared_ptr<const Plan>& plan, Math math,
                                       const Choices& choices, const GpuLimits& gpu, Aim aim,
                                       std::size_t count, double worst_ns = HUGE_VAL);

// The layout of a plan that runs once, with a launch per exchange.
SharedLayout lay_out_once(Plan plan, Math math, const Choices& choices, const GpuLimits& gpu);

// What a round would take on that GPU.
double estimate_ns(const Layout& layout, const GpuLimits& gpu);

}  // namespace torus
