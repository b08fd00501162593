#include "measure/runs.hpp"

#include <algorithm>
#include <set>

namespace torus::measure {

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

}  // namespace torus::measure
