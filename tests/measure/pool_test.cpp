#include <algorithm>

#include "measure/workers/pool.hpp"
#include "support/catch.hpp"

using namespace torus;
using namespace torus::measure;

TEST_CASE("tori are verified side by side as far as the memory allows") {
  const std::vector<Axis> axes = axes_from(
      {{"size", "8,16,24,32,4096x4096,10000x10000"}, {"backend", "shuffle,shared,global,cpu,auto"}});
  const std::vector<BenchmarkCase> cases = cases_of(points_of({{"", find_model("yardstick"), axes}}), false);
  Queue tasks;
  tasks.reserve(cases.size());
  for (const BenchmarkCase& bench : cases) tasks.push_back({.point = bench.point, .demand = bench.demand});

  const auto [spare_bytes, shared_out] =
      GENERATE(table<double, std::size_t>({{1e8, 16}, {3e9, 20}, {2e10, 24}, {1e12, 24}}));
  const std::vector<Queue> queues = WorkerPool{8, spare_bytes}.share_out(tasks);
  CHECK(queues.size() == 8);
  std::size_t count = 0;
  double bytes_at_once = 0;
  for (const Queue& queue : queues) {
    double most = 0;
    for (const WorkerTask& task : queue) {
      CHECK_FALSE(task.demand.tunes);
      most = std::max(most, task.demand.bytes);
    }
    count += queue.size();
    bytes_at_once += most;
  }
  CHECK(count == shared_out);
  CHECK(bytes_at_once <= spare_bytes);
}
