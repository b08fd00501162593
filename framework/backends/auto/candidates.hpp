// The ways to run a job that the cost model thinks worth trying on a GPU.
#pragma once

#include <vector>

#include "layout/search.hpp"

namespace torus {

// The most promising first. They obey whatever the choices fix; refuses if none can.
std::vector<RankedLayout> auto_candidates(const Job& job, const Choices& choices, const GpuLimits& gpu);

}  // namespace torus
