#include "engine/simulation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/nonfinite.hpp"
#include "numerics/summaries.hpp"

namespace torus {

Simulation::Simulation(Job job, std::unique_ptr<Engine> engine)
    : job_(std::move(job)), engine_(std::move(engine)), pacer_(job_) {
  if (!engine_->restart() && !job_.allow_nonfinite) fail_at_first_nonfinite(job_, *engine_, origin_, 0);
}

void Simulation::resume(std::uint64_t round, State state) {
  engine_->restore(state);
  origin_ = std::move(state);
  at_start_ = round == 0;
  until_holds_.clear();
}

std::uint64_t Simulation::round() const {
  if (at_start_) return 0;
  const Progress progress = engine_->progress();
  if (!all_stopped(progress)) return progress.round + 1;
  return *std::max_element(progress.stopped_in.begin(), progress.stopped_in.end());
}

std::vector<std::uint64_t> Simulation::stopped_in() const {
  std::vector<std::uint64_t> rounds = engine_->progress().stopped_in;
  rounds.resize(job_.program.copies);
  if (observed_round_ != round()) return rounds;
  for (std::size_t copy = 0; copy < until_holds_.size(); ++copy) {
    if (until_holds_[copy] && rounds[copy] == 0) rounds[copy] = observed_round_;
  }
  return rounds;
}

void Simulation::advance_to(std::uint64_t target, const std::function<bool()>& pause) {
  if (target <= round()) return;
  at_start_ = false;
  if (!pacer_.advance_to(*engine_, target - 1, pause))
    fail_at_first_nonfinite(job_, *engine_, origin_, round());
}

Observation Simulation::observe(Question question) {
  question.of_start = at_start_;
  Observation seen = engine_->observe(question);
  if (!job_.allow_nonfinite && !is_finite(seen)) fail_at_first_nonfinite(job_, *engine_, origin_, round());
  if (question.records && !at_start_) {
    until_holds_ = seen.until_holds;
    observed_round_ = round();
  }
  return seen;
}

std::string digest(const Observation& observation) {
  math::u64 hash = 0;
  const auto stir = [&hash](double value) { hash = math::node_hash(value, hash); };
  for (const auto& survey : observation.surveys) {
    if (!survey) continue;
    // In halves, since some words are NaNs when taken as doubles, and those all hash alike.
    stir(static_cast<std::uint32_t>(survey->hash >> 32));
    stir(static_cast<std::uint32_t>(survey->hash));
  }
  for (const auto& values : observation.records) std::for_each(values.begin(), values.end(), stir);
  return fmt::format("{:016x}", hash);
}

}  // namespace torus
