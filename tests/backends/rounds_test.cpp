#include "backends/backends.hpp"
#include "support/catch.hpp"
#include "support/model_run.hpp"

using namespace torus;

TEST_CASE("rounds go on past 2^32, in `round` and in the random numbers", "[known]") {
  const Job job =
      test::job_of("size 9x5; start A = 0; start B = 0; A = round; B = frac(3 * east(B) + uniform())");
  const auto after_crossing = [&](const Choices& choices) {
    const std::unique_ptr<Engine> engine = make_engine(job, choices);
    engine->restart();
    State state = engine->state();
    state.progress.round = (std::uint64_t{1} << 32) - 3;
    engine->restore(state);
    engine->advance(7);
    return engine->step({.fields = {0, 1}}).fields;
  };
  const auto right = after_crossing({.backend = "reference"});
  CHECK(right.at(0).values[0] == 4294967301.0);
  for (const Choices& choices : {Choices{.backend = "cpu"}, Choices{.backend = "shuffle", .emulate = true},
                                 Choices{.backend = "global", .sync = "graph", .emulate = true}})
    for (const auto& [field, got] : after_crossing(choices)) CHECK(got.values == right.at(field).values);
}
