// The public library, through its one header.
#include "api/torus.hpp"
#include "core/files.hpp"
#include "support/catch.hpp"

using namespace torus;

namespace {

Model counter(Options options = {{"backend", "reference"}}) {
  return {"counter", "size 3x2; start A = id; A = A + 1; record top = max(A)", std::move(options)};
}

}  // namespace

TEST_CASE("a run advances in steps, and shows its fields and records") {
  Run run(counter());
  CHECK(run.advance(2) == 2);
  CHECK(run.advance(3) == 5);
  CHECK(run.field("A").values == std::vector<double>{5, 6, 7, 8, 9, 10});
  CHECK(run.record("top") == std::vector<double>{10});
  CHECK_THROWS_AS(run.record("bottom"), Error);
}

TEST_CASE("a run starts from given values, and resumes from its checkpoint") {
  Model model{
      .name = "shift", .text = "A = east(A); record total = sum(A)", .options = {{"backend", "reference"}}};
  model.start["A"] = {.size = {{3, 1, 1}, 1}, .values = {1, 2, 4}};
  Run run(model);
  CHECK(run.field("A").values == std::vector<double>{1, 2, 4});
  CHECK(run.advance(1) == 1);
  CHECK(run.field("A").values == std::vector<double>{2, 4, 1});
  CHECK(run.record("total") == std::vector<double>{7});
  CHECK_THROWS_AS(run.record("totl"), Error);

  const TemporaryFolder folder;
  run.save_checkpoint(folder / "c");
  Run resumed = Run::resume(folder / "c", {{"backend", "reference"}, {"rounds", "5"}});
  run.advance(4);
  CHECK(resumed.complete().digest == run.result().digest);

  model.options.emplace_back("sise", "3");
  CHECK_THROWS_WITH(Run(model), has_text("did you mean 'size'"));
}

TEST_CASE("start values whose size is at odds with itself are rejected") {
  Model model{.name = "shift", .text = "A = east(A)"};
  model.start["A"] = {.size = {{3, 2, 1}}, .values = {1, 2, 3, 4, 5, 6}};
  CHECK_THROWS_WITH(Run(model), has_text("write 3x2 as {{3, 2, 1}, 2}"));
  model.start["A"] = {.size = {{3, 2, 1}, 2}, .values = {1, 2, 3}};
  CHECK_THROWS_WITH(Run(model), has_text("A has 3 values"));
}

TEST_CASE("a benchmark gives a time within its interval, and says what ran") {
  const Speed speed = benchmark(counter({{"backend", "cpu"}}));
  CHECK(speed.ci_low > 0);
  CHECK(speed.ci_low <= speed.ns_per_round);
  CHECK(speed.ns_per_round <= speed.ci_high);
  CHECK(speed.backend == "cpu");
  CHECK_THAT(speed.flags, has_text("--backend cpu"));
  CHECK_FALSE(speed.device.empty());
}

TEST_CASE("map and explain take a card's name") {
  const Model model = load_model("thesis", {{"arch", "A100"}});
  CHECK_THAT(torus::map(model), has_text("NVIDIA A100"));
  CHECK_THAT(explain(model), has_text("NVIDIA A100"));
}

TEST_CASE("a benchmark refuses to time the emulator") {
  CHECK_THROWS_WITH(benchmark(counter({{"backend", "shared"}, {"emulate", "true"}})),
                    has_text("never timed"));
}

TEST_CASE("completing a run takes up what was changed on the way") {
  Run run(counter({{"backend", "reference"}, {"rounds", "5"}}));
  run.advance(2, {});
  run.set_field("A", {.size = {{3, 2, 1}, 2}, .values = std::vector<double>(6, 100)});
  CHECK(run.complete().records.at(0).values == std::vector<double>{103});
  CHECK(run.history("top").rounds == std::vector<std::uint64_t>{1, 2});
  CHECK(run.history("top").record.values == std::vector<double>{6, 7});
}
