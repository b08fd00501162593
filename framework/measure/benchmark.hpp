// Timing within the caller's process, for the library.
#pragma once

#include <string>

#include "engine/description.hpp"
#include "engine/job.hpp"
#include "measure/method.hpp"
#include "measure/preparation.hpp"
#include "measure/statistics.hpp"

namespace torus::measure {

struct Benchmark {
  Estimate ns_per_round;
  double launch_ns = 0;
  Description description;
  std::string verified_against;
};

// Verifies, then times. Each repeat has a fresh engine and fresh buffers, but all share one process, so the
// interval leaves out what varies between processes; `torus bench` includes that.
Benchmark benchmark(const Job& job, const Choices& choices, const Method& method = {},
                    const EngineMaker& make = make_engine);

}  // namespace torus::measure
