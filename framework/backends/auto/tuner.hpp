#pragma once

#include "devices/gpu_limits.hpp"
#include "engine/job.hpp"

namespace torus {

// The choices that `auto` stands for on this GPU: the ones remembered from an earlier run, else the fastest
// of the candidates where the run is long enough to repay timing them, else the cost model's favourite.
Choices choose_for_gpu(const Job& job, const Choices& choices, const GpuLimits& gpu, bool can_time);

}  // namespace torus
