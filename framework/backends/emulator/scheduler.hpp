// Runs a kernel's threads as fibers, one at a time and in a seeded random order. Threads change at barriers,
// shuffles and polls, so a missing wait gives a wrong result. A missing fence does not: only a GPU shows
// that.
#pragma once

#include <cstdint>
#include <functional>
#include <random>

#include "kernels/platform/emulator_calls.cuh"
#include "topology/link_counts.hpp"

namespace torus {

struct EmulatedGrid {
  std::int64_t blocks = 0;
  int threads = 0;  // of a block: whole warps
  std::int64_t shared_bytes = 0, stack_bytes = 0;
  std::int64_t together = 1;  // blocks that must run at the same time
  int cluster_blocks = 1;
};

// Fills in `calls` and runs `thread` once for each thread. Fails if they come to wait for each other for
// ever.
void emulate(const EmulatedGrid& grid, kernel::EmulatorCalls& calls, const std::function<void()>& thread,
             std::mt19937_64& random, LinkCounts& seen);

}  // namespace torus
