#include "measure/method.hpp"

#include <algorithm>

#include "measure/statistics.hpp"

namespace torus::measure {
namespace {

constexpr int usual_least_repeats = 8;

// To stop as soon as the reported interval is narrow would pick out those that are narrow by luck, and they
// would miss more often than they claim. So a wider interval decides.
constexpr double miss_rate_for_stopping = 0.005;

}  // namespace

double time_limit_for(const Method& method, std::size_t points) {
  return method.time_limit > 0 ? method.time_limit : 10 + static_cast<double>(points);
}

int least_repeats_for(const Method& method, std::size_t rows) {
  return method.repeats > 0 ? method.repeats : std::max(usual_least_repeats, repeats_to_rank(rows));
}

std::optional<std::string> reason_to_stop(const Method& method, const Tally& tally) {
  if (tally.attempts >= (method.repeats > 0 ? method.repeats : most_repeats)) return "repeats";
  const auto valid = static_cast<int>(tally.times.size());
  if (method.repeats > 0 || valid < fewest_for_interval) return std::nullopt;
  if (valid >= tally.least &&
      estimate_median(tally.times, miss_rate_for_stopping).relative_half_width() <= method.precision) {
    return "precision";
  }
  if (tally.out_of_time || median(tally.times) > slow_round_ns) return "time";
  return std::nullopt;
}

}  // namespace torus::measure
