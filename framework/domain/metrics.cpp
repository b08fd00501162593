#include "domain/metrics.hpp"

#include <algorithm>

namespace torus {

TorusMetrics metrics_of(const Size& size) {
  TorusMetrics metrics;
  std::int64_t longest = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const std::int64_t side = size.sides[axis];
    const std::int64_t half = side / 2;
    metrics.diameter += half;
    // The distances around a ring add up to floor(side / 2) * ceil(side / 2).
    metrics.mean_hops +=
        static_cast<double>(half) * static_cast<double>(side - half) / static_cast<double>(side);
    longest = std::max(longest, side);
  }
  // Each ring along that side is cut in two places, and each place has a link in both directions.
  if (longest > 1) metrics.bisection = 4 * (size.volume() / longest);
  return metrics;
}

}  // namespace torus
