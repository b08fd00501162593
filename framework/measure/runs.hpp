// From the raw runs of one configuration to its times.
#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "measure/differences.hpp"
#include "measure/statistics.hpp"

namespace torus::measure {

struct TimedRun {
  std::uint64_t rounds = 0;
  double seconds = 0;
  double clock_mhz = 0;  // 0 on a CPU
};

using TimedRuns = std::vector<TimedRun>;
using RunsByRepeat = std::map<int, TimedRuns>;

// Runs at a clock below this were throttled, and are discarded.
double lowest_fair_clock(const RunsByRepeat& runs);

// Nanoseconds per round and per launch, for each repeat that has enough runs left to draw a line.
std::map<int, Line> fit_repeats(const RunsByRepeat& runs);

// The slopes that are positive.
Repeats times_of(const RunsByRepeat& runs);

// The median intercept, or 0 where noise has pushed that below.
double launch_time_of(const RunsByRepeat& runs);

constexpr std::string_view no_valid_sample =
    "no valid sample: the runs were throttled, or took no longer for more rounds";

}  // namespace torus::measure
