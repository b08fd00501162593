#include "measure/statistics/repeats.hpp"

#include <algorithm>
#include <set>

namespace torus::measure {
namespace {

constexpr int usual_least_repeats = 8;

// To stop as soon as the reported interval is narrow would pick out those that are narrow by luck, and they
// would miss more often than they claim. So a wider interval decides.
constexpr double miss_rate_for_stopping = 0.005;

}  // namespace

double lowest_fair_clock(const RunsByRepeat& runs) {
  constexpr double throttled_below = 0.9;
  std::vector<double> clocks;
  for (const auto& [repeat, its_runs] : runs) {
    for (const TimedRun& run : its_runs) clocks.push_back(run.clock_mhz);
  }
  if (clocks.empty()) return 0;
  // The upper quartile: a clock that the card does sustain with this kernel, whatever its data sheet says.
  std::sort(clocks.begin(), clocks.end());
  return throttled_below * clocks[clocks.size() * 3 / 4];
}

std::map<int, Line> fit_repeats(const RunsByRepeat& runs) {
  const double lowest_clock = lowest_fair_clock(runs);
  std::map<int, Line> lines;
  for (const auto& [repeat, its_runs] : runs) {
    std::vector<double> rounds, nanoseconds;
    std::set<std::uint64_t> lengths, fair_lengths;
    for (const TimedRun& run : its_runs) {
      lengths.insert(run.rounds);
      if (run.clock_mhz < lowest_clock) continue;
      fair_lengths.insert(run.rounds);
      rounds.push_back(static_cast<double>(run.rounds));
      nanoseconds.push_back(run.seconds * 1e9);
    }
    if (fair_lengths.size() >= (lengths.size() == 1 ? 1 : 2)) lines[repeat] = fit_line(rounds, nanoseconds);
  }
  return lines;
}

Repeats times_of(const RunsByRepeat& runs) {
  Repeats times;
  for (const auto& [repeat, line] : fit_repeats(runs)) {
    if (line.slope > 0) times.push_back(line.slope);
  }
  return times;
}

double launch_time_of(const RunsByRepeat& runs) {
  std::vector<double> intercepts;
  for (const auto& [repeat, line] : fit_repeats(runs)) intercepts.push_back(line.intercept);
  return std::max(0.0, median(intercepts));
}

double time_limit_for(const Method& method, std::size_t points) {
  return method.time_limit > 0 ? method.time_limit : 10 + static_cast<double>(points);
}

int least_repeats_for(const Method& method, std::size_t rows) {
  return method.repeats > 0 ? method.repeats : std::max(usual_least_repeats, repeats_to_rank(rows));
}

std::optional<StopReason> reason_to_stop(const Method& method, const Tally& tally) {
  const auto valid = static_cast<int>(tally.times.size());
  if (valid >= (method.repeats > 0 ? method.repeats : most_repeats)) return StopReason::repeats;
  if (tally.attempts - valid >= std::max(most_invalid_repeats, method.repeats)) return StopReason::gave_up;
  if (method.repeats > 0 || valid < fewest_for_interval) return std::nullopt;
  if (valid >= tally.least &&
      estimate_median(tally.times, miss_rate_for_stopping).relative_half_width() <= method.precision) {
    return StopReason::precision;
  }
  if (tally.out_of_time || median(tally.times) > slow_round_ns) return StopReason::time;
  return std::nullopt;
}

}  // namespace torus::measure
