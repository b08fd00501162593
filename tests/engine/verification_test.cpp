#include "engine/verification.hpp"

#include <cmath>

#include "engine/fixtures.hpp"
#include "support/catch.hpp"

namespace torus::test {
namespace {

constexpr const char* chaos =
    "size 5x4; start A = id / 23; B = 7*A + east(A); A = frac(B); record m = mean(A)";

Verdict verdict_on(Engine& engine, const Job& job, std::uint64_t rounds) {
  return Verifier(job, make_reference_engine(job, {}), rounds).check(engine);
}

double& carried_value(State& state, int node) { return state.fields.begin()->second.values.at(node); }

void require_mismatch(const Verdict& verdict, const std::string& text) {
  CHECK_FALSE(verdict.passed);
  CHECK_THAT(verdict.detail, has_text(text));
}

TEST_CASE("one run of the oracle serves many engines") {
  const Job job = job_from(chaos);
  auto owned = std::make_unique<ScriptedEngine>(job);
  const ScriptedEngine& oracle = *owned;
  Verifier verifier(job, std::move(owned), GENERATE(0, 1, 100));
  for (int i = 0; i < 3; ++i) {
    ScriptedEngine engine(job);
    CHECK(verifier.check(engine).passed);
  }
  CHECK(oracle.restarts == 1);
}

TEST_CASE("one wrong bit is traced to its round, field and node") {
  const Job job = job_from(chaos);
  const std::uint64_t round = GENERATE(1, 2, 137, 299, 300);
  ScriptedEngine engine(job);
  engine.after_round = [&](State& state, std::uint64_t) {
    if (state.progress.round == round) carried_value(state, 7) += 0x1p-40;
  };
  require_mismatch(verdict_on(engine, job, 300),
                   "in round " + std::to_string(round) + ", field A at node 7 (x=2, y=1)");
}

TEST_CASE("a fault that needs several rounds in one go is found") {
  const Job job = job_from(chaos);
  ScriptedEngine engine(job);
  engine.after_round = [](State& state, std::uint64_t place) { carried_value(state, 3) += place == 2; };
  require_mismatch(verdict_on(engine, job, 20), "in round 3, field A at node 3");
}

TEST_CASE("a mismatch that does not come again is still reported") {
  const Job job = job_from(chaos);
  ScriptedEngine engine(job);
  engine.after_round = [&](State& state, std::uint64_t) { carried_value(state, 0) += engine.restarts == 1; };
  require_mismatch(verdict_on(engine, job, 20), "did not repeat");
}

TEST_CASE("all that an engine reports is compared") {
  const Job job = job_from(chaos);
  ScriptedEngine engine(job);
  SECTION("records") {
    engine.after_observing = [](Observation& seen) { seen.records.at(0).at(0) += 1; };
    require_mismatch(verdict_on(engine, job, 5), "record m");
  }
  SECTION("checksums") {
    engine.after_observing = [](Observation& seen) { ++seen.surveys.back()->hash; };
    require_mismatch(verdict_on(engine, job, 5), "checksum");
  }
  SECTION("fields that are not carried") {
    engine.after_observing = [](Observation& seen) {
      if (seen.fields.size() == 2) seen.fields.at(0).values[4] = -1;
    };
    require_mismatch(verdict_on(engine, job, 5), "in round 1, field B at node 4");
  }
  SECTION("a false alarm") {
    engine.cries_wolf = true;
    CHECK_FALSE(verdict_on(engine, job, 5).passed);
  }
}

TEST_CASE("NaNs are equal, and zeros of different sign are not") {
  Job job = job_from("size 2; start A = 0; A = x == 0 ? sqrt(A - 1) : A * 0");
  job.allow_nonfinite = true;
  const int node = GENERATE(0, 1);
  ScriptedEngine engine(job);
  engine.after_round = [&](State& state, std::uint64_t) {
    carried_value(state, node) = -carried_value(state, node);
  };
  CHECK(verdict_on(engine, job, 3).passed == (node == 0));
}

TEST_CASE("a model that overflows is the model's failure") {
  const Job job = job_from("size 2; start B = 15.38; B = B^2 + 2");
  ScriptedEngine engine(job);
  CHECK_THROWS_WITH(verdict_on(engine, job, 100), has_text("round 9, field B"));
}

TEST_CASE("verification ends where `until` does") {
  const Job job = job_from("size 2; start A = 0; A = A + 1; until mean(A) >= 12");
  ScriptedEngine engine(job);
  engine.exact = GENERATE(true, false);
  const Verdict verdict = verdict_on(engine, job, 1000);
  CHECK(verdict.passed);
  CHECK_THAT(verdict.detail, has_text("after 12 rounds"));
}

TEST_CASE("an engine that is not exact is held to a tolerance in each round") {
  const Job job = job_from(chaos);
  ScriptedEngine engine(job);
  engine.exact = false;
  double error = 1e-15;
  engine.after_round = [&](State& state, std::uint64_t) { carried_value(state, 7) += error; };
  const Verdict close = verdict_on(engine, job, 200);
  CHECK(close.passed);
  CHECK_THAT(close.detail, has_text("tolerance of 1e-12"));

  error = 1e-9;
  require_mismatch(verdict_on(engine, job, 200), "in round 1, field A at node 7");
}

TEST_CASE("whole numbers get no tolerance") {
  const Job job = job_from("size 5; start A = id + 1; A = east(A) + 2*west(A)");
  ScriptedEngine engine(job);
  engine.exact = false;
  CHECK_THAT(verdict_on(engine, job, 10).detail, has_text("exactly"));

  engine.after_round = [](State& state, std::uint64_t) {
    carried_value(state, 1) = std::nextafter(carried_value(state, 1), 0);
  };
  require_mismatch(verdict_on(engine, job, 10), "in round 1, field A at node 1");
}

}  // namespace
}  // namespace torus::test
