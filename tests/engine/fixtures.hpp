// Jobs from text, and an engine that goes wrong on demand.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "backends/reference/reference.hpp"
#include "language/model.hpp"

namespace torus::test {

inline Job job_from(const std::string& text, std::int64_t copies = 1) {
  return {compile_model({"test", text}, {.copies = copies})};
}

// The reference engine, with hooks.
class ScriptedEngine : public Engine {
 public:
  explicit ScriptedEngine(const Job& job) : inner_(make_reference_engine(job, {})) {}

  // `place` counts the rounds within one advance(), from 0.
  std::function<void(State&, std::uint64_t place)> after_round;
  std::function<void(Observation&)> after_observing;
  bool exact = true, reports_nonfinite = true, cries_wolf = false;
  int restarts = 0, observations = 0;
  std::vector<std::uint64_t> advances;

  Description describe() const override { return {.backend = "scripted", .exact = exact}; }
  bool restart() override {
    ++restarts;
    return inner_->restart();
  }
  bool advance(std::uint64_t rounds) override {
    advances.push_back(rounds);
    bool finite = after_round || inner_->advance(rounds);
    for (std::uint64_t place = 0; after_round && place < rounds; ++place) {
      finite = inner_->advance(1) && finite;
      State altered = inner_->state();
      after_round(altered, place);
      inner_->restore(altered);
    }
    return (finite || !reports_nonfinite) && !cries_wolf;
  }
  Progress progress() const override { return inner_->progress(); }
  Observation observe_start(const Question& question) override {
    return altered(inner_->observe_start(question));
  }
  Observation step(const Question& question) override { return altered(inner_->step(question)); }
  State state() override { return inner_->state(); }
  void restore(const State& state) override { inner_->restore(state); }
  Timing time(std::uint64_t rounds) override { return inner_->time(rounds); }

 private:
  Observation altered(Observation seen) {
    ++observations;
    if (after_observing) after_observing(seen);
    return seen;
  }

  std::unique_ptr<Engine> inner_;
};

}  // namespace torus::test
