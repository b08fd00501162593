// From the raw runs of one configuration to its times, and when there are enough of them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "measure/statistics/statistics.hpp"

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

struct Method {
  int repeats = 0;          // 0: until the precision or the time limit is reached
  double precision = 0.01;  // half the interval's width, over the median
  double time_limit = 0;    // seconds of timing for all points together; 0: ten, and one per point
  std::uint64_t seed = 1;   // of the order of points and runs, and of where buffers lie
  bool rough = false;       // no run is made twice, and copying is not timed
};

// A rough pass, whose intervals fall short of 95%.
constexpr int quick_repeats = 3;

constexpr int most_repeats = 25;

// A repeat that gives no valid sample is taken again, until so many have given none.
constexpr int most_invalid_repeats = 25;

// A point with slower rounds gets only the fewest repeats, or it would take the time of all the others.
constexpr double slow_round_ns = 1e9;

double time_limit_for(const Method& method, std::size_t points);

// The repeats before a point may stop for its precision, if `rows` points are to be ranked together.
int least_repeats_for(const Method& method, std::size_t rows);

struct Tally {
  Repeats times;     // of the repeats that gave one
  int attempts = 0;  // all repeats
  int least = 0;     // from least_repeats_for()
  bool out_of_time = false;
};

enum class StopReason { repeats, precision, time, gave_up };

// Nothing while the point needs another repeat.
std::optional<StopReason> reason_to_stop(const Method& method, const Tally& tally);

}  // namespace torus::measure
