#pragma once

#include <cstdint>

namespace torus {

// Neighbour values that threads obtain, by mechanism.
struct LinkCounts {
  std::int64_t registers = 0;  // held by the same thread
  std::int64_t shuffle = 0;
  std::int64_t shared = 0;  // with a cluster, also other blocks' shared memory
  std::int64_t global = 0;
  std::int64_t wrapping = 0;  // of all these, how many cross an edge of the torus

  bool operator==(const LinkCounts&) const = default;
};

}  // namespace torus
