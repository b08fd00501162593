#include "api/torus.hpp"
#include "measure/workers/timing.hpp"
#include "runs/run_state.hpp"

namespace torus {

Speed benchmark(const Model& model) {
  const Task task = resolve(request_for(model));
  const measure::Benchmark result = measure::benchmark(task.job, task.choices);
  return {.ns_per_round = result.ns_per_round.median,
          .ci_low = result.ns_per_round.low,
          .ci_high = result.ns_per_round.high,
          .backend = result.description.backend,
          .device = result.description.device,
          .flags = result.description.flags};
}

}  // namespace torus
