// A run as its user sees it: it stands in a round, and shows that round's results.
//
// In round R >= 1 the engine holds the state after R - 1 rounds and previews the next, as engine.hpp
// explains.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/engine.hpp"
#include "engine/job.hpp"
#include "engine/pacer.hpp"

namespace torus {

// Unless the job allows them, values that are not finite throw from wherever they are first met.
class Simulation {
 public:
  Simulation(Job job, std::unique_ptr<Engine> engine);  // in round 0

  // Goes on from what round() and state() gave in another simulation of the same job.
  void resume(std::uint64_t round, State state);

  // Goes on to `target`, or until every copy has stopped. About ten times a second it calls `pause`, and
  // returns early if that gives true. After Ctrl-C it throws, and round() and state() remain good.
  void advance_to(std::uint64_t target, const std::function<bool()>& pause = {});

  // Of the present round. Each distinct question costs a GPU backend one compilation.
  Observation observe(Question question);

  std::uint64_t round() const;
  State state() const { return engine_->state(); }

  // Per copy, the round in which `until` held, else 0. The present round counts once its records were
  // observed.
  std::vector<std::uint64_t> stopped_in() const;
  bool finished() const { return all_stopped({round(), stopped_in()}); }

  const Job& job() const { return job_; }
  Description describe() const { return engine_->describe(); }

 private:
  Job job_;
  std::unique_ptr<Engine> engine_;
  Pacer pacer_;
  bool at_start_ = true;
  std::optional<State> origin_;    // where a resumed run began
  std::vector<bool> until_holds_;  // as last observed
  std::uint64_t observed_round_ = 0;
};

// 16 hex digits that name every field and record of an observation that has records and surveys.
std::string digest(const Observation& observation);

}  // namespace torus
