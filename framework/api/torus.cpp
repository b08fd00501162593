#include "api/torus.hpp"

#include "core/fail.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "measure/workers/timing.hpp"
#include "runs/completion.hpp"
#include "runs/run_state.hpp"

namespace torus {

Model load_model(const std::string& path_or_name, Options options) {
  ModelSource source = find_model(path_or_name);
  return {std::move(source.name), std::move(source.text), std::move(options)};
}

Run::Run(std::unique_ptr<RunState> state) : state_(std::move(state)) {}
Run::Run(const Model& model) : Run(std::make_unique<RunState>(request_for(model))) {}
Run::Run(Run&&) noexcept = default;
Run& Run::operator=(Run&&) noexcept = default;
Run::~Run() = default;

Run Run::resume(const std::string& checkpoint, const Options& options) {
  return Run(std::make_unique<RunState>(checkpoint, options));
}

std::uint64_t Run::advance(std::uint64_t rounds) {
  Simulation& simulation = state_->simulation(rounds);
  if (rounds > limits::rounds - simulation.round())
    reject("a run can have at most {} rounds", limits::rounds);
  simulation.advance_to(simulation.round() + rounds);
  return simulation.round();
}

Result Run::complete(const Outputs& outputs) { return complete_run(*state_, outputs); }

Field Run::field(const std::string& name) {
  const int index = state_->field_index(name);
  Observation seen = state_->simulation().observe({.fields = {index}});
  if (!seen.fields.contains(index)) reject("{} has no start value, so it has none in round 0", name);
  return std::move(seen.fields.at(index));
}

std::vector<double> Run::record(const std::string& name) {
  const std::size_t index = require_one_of(name, names_in(state_->program().records), "the record");
  std::vector<double> values = state_->simulation().observe({.records = true}).records.at(index);
  if (values.empty()) reject("{} reads a field with no start value, so it has none in round 0", name);
  return values;
}

Result Run::result() {
  return state_->result_from(state_->simulation().observe({.records = true, .surveys = true}));
}

void Run::save_checkpoint(const std::string& path) { state_->save_checkpoint(path, state_->round()); }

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
