// The torus as a network: every node has a one-way link to each of its two neighbours along each axis.
#pragma once

#include <cstdint>

#include "core/vec.hpp"

namespace torus {

struct TorusMetrics {
  std::int64_t diameter = 0;   // hops between the two nodes furthest apart
  double mean_hops = 0;        // from a node to all nodes, itself included
  std::int64_t bisection = 0;  // one-way links cut by halving the longest side, as nearly as it can be halved
};

TorusMetrics metrics_of(const Size& size);

}  // namespace torus
