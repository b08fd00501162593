#include "support/model_run.hpp"

#include <utility>

#include "core/fail.hpp"

namespace torus::test {
namespace {

template <class Named>
int position_of(const std::string& name, const std::vector<Named>& list) {
  for (std::size_t k = 0; k < list.size(); ++k)
    if (list[k].name == name) return static_cast<int>(k);
  fail("the model has no `{}`", name);
}

}  // namespace

Job job_of(const std::string& text, const Overrides& overrides) {
  return {compile_model({"-e", text}, overrides)};
}

ModelRun::ModelRun(Job job, MakeEngine make, const Choices& choices)
    : job_(std::move(job)), engine_(make(job_, choices)) {
  if (!engine_->restart()) fail("a start value is not finite");
}

ModelRun& ModelRun::at(std::uint64_t round) {
  const std::uint64_t done = engine_->progress().round;
  if (round <= done) fail("round {} is past", round);
  if (round - 1 > done && !engine_->advance(round - 1 - done))
    fail("a field is not finite before round {}", round);
  before_ = engine_->state();
  return *this;
}

Observation ModelRun::observe(const Question& question) {
  if (!before_) return engine_->observe_start(question);
  Observation seen = engine_->step(question);
  engine_->restore(*before_);
  return seen;
}

std::vector<double> ModelRun::field(const std::string& name) {
  const int index = position_of(name, program().fields);
  return observe({.fields = {index}}).fields.at(index).values;
}

std::vector<double> ModelRun::records(const std::string& name) {
  return observe({.records = true}).records.at(position_of(name, program().records));
}

}  // namespace torus::test
