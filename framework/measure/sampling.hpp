// Timing one engine. The time of a round is the slope over runs of several lengths, and what is left at no
// rounds at all is the cost of a launch.
#pragma once

#include <cstdint>

#include "engine/engine.hpp"
#include "engine/job.hpp"
#include "measure/runs.hpp"

namespace torus::measure {

struct Sampling {
  std::uint64_t seed = 1;            // of the order of the runs
  std::uint64_t longest_rounds = 0;  // 0: a pilot chooses runs of one to four milliseconds
  bool each_length_once = false;
  double warm_up_seconds = 0.003;
};

// Warms up an engine that has been restarted, then times its runs in random order.
TimedRuns take_runs(Engine& engine, const Sampling& sampling);

// Fails if the rounds timed so far have left a value that is not finite: those take other paths through a
// division or a function, and so other times.
void require_finite_after_timing(Engine& engine, const Job& job);

}  // namespace torus::measure
