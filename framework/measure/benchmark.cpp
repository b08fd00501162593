#include "measure/benchmark.hpp"

#include <random>

#include "core/fail.hpp"
#include "measure/sampling.hpp"
#include "measure/stopwatch.hpp"
#include "measure/sweep.hpp"

namespace torus::measure {

Benchmark benchmark(const Job& job, const Choices& choices, const Method& method, const EngineMaker& make) {
  Task task = as_timed({job, choices});
  Benchmark result;
  {
    const std::unique_ptr<Engine> engine = make(task.job, task.choices);
    result.verified_against = Examiner(make).verify(task, *engine).against;
    result.description = engine->describe();
  }

  std::mt19937_64 seeds(method.seed);
  RunsByRepeat runs;
  Tally tally{.least = least_repeats_for(method, 1)};
  const Stopwatch stopwatch;
  while (!reason_to_stop(method, tally)) {
    task.choices.allocation_seed = seeds() | 1;
    const std::unique_ptr<Engine> engine = make(task.job, task.choices);
    engine->restart();
    runs[++tally.attempts] = take_runs(*engine, {.seed = seeds()});
    require_finite_after_timing(*engine, task.job);
    tally.times = times_of(runs);
    tally.out_of_time = stopwatch.seconds() > time_limit_for(method, 1);
  }
  if (tally.times.empty()) fail("{}", no_valid_sample);
  result.ns_per_round = estimate_median(tally.times);
  result.launch_ns = launch_time_of(runs);
  return result;
}

}  // namespace torus::measure
