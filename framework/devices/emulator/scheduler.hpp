// Runs a kernel's threads as fibers, one at a time and in a seeded random order. Threads change at barriers,
// shuffles and polls, and in the loops of a text with a user's code, so a missing wait gives a wrong result.
// A missing fence does not: only a GPU shows that.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <random>
#include <span>

#include "devices/device.hpp"
#include "domain/link_counts.hpp"
#include "kernels/platform/emulator_calls.cuh"

namespace torus {

// What lasts from one launch to the next.
struct EmulatorState {
  std::mt19937_64 random;
  double patience_seconds = 0;
  LinkCounts seen;
};

struct EmulatedGrid : Entry {
  std::int64_t stack_bytes = 0;
  std::span<char> shared_variables;  // where the kernel expects the running block's __shared__ variables

  // Blocks that must run at the same time.
  std::int64_t together() const { return is_cooperative ? blocks : std::max(1, cluster_blocks); }
};

// Fills in `calls` and runs `thread` once for each thread. Fails if they would wait or loop for ever.
void emulate(const EmulatedGrid& grid, kernel::EmulatorCalls& calls, EmulatorState& state,
             const std::function<void()>& thread);

}  // namespace torus
