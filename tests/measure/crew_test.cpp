#include "measure/crew.hpp"

#include <algorithm>

#include "support/catch.hpp"

using namespace torus;
using namespace torus::measure;

TEST_CASE("tori are verified side by side as far as the memory allows") {
  const std::vector<Axis> axes = axes_from(
      {{"size", "8,16,24,32,4096x4096,10000x10000"}, {"backend", "shuffle,shared,global,cpu,auto"}});
  const std::vector<Subject> subjects = subjects_of(points_of({{"", find_model("yardstick"), axes}}), false);
  std::vector<Chore> chores;
  chores.reserve(subjects.size());
  for (const Subject& subject : subjects) chores.push_back({&subject, {whole_round}});

  const auto [spare_bytes, shared_out] =
      GENERATE(table<double, std::size_t>({{1e8, 16}, {3e9, 20}, {2e10, 24}, {1e12, 24}}));
  const std::vector<std::vector<Chore>> queues = Crew{8, spare_bytes}.share_out(chores);
  CHECK(queues.size() == 8);
  std::size_t count = 0;
  double bytes_at_once = 0;
  for (const std::vector<Chore>& queue : queues) {
    double most = 0;
    for (const Chore& chore : queue) {
      CHECK_FALSE(chore.subject->tunes);
      most = std::max(most, chore.subject->bytes_to_verify);
    }
    count += queue.size();
    bytes_at_once += most;
  }
  CHECK(count == shared_out);
  CHECK(bytes_at_once <= spare_bytes);
}
