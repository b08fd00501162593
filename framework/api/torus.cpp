#include "api/torus.hpp"

#include "core/fail.hpp"
#include "core/interrupt.hpp"
#include "core/text.hpp"
#include "measure/workers/timing.hpp"
#include "runs/advancing.hpp"
#include "runs/completion.hpp"
#include "runs/inspection.hpp"
#include "runs/link_options.hpp"
#include "runs/run_state.hpp"

namespace torus {
namespace {

// Cut short, it would leave the run a round back.
Observation observe_whole(RunState& run, const Question& question) {
  Simulation& simulation = run.simulation();
  const InterruptScope whole(nullptr);
  return simulation.observe(question);
}

Observation observe_field(RunState& run, int index, bool stays_on_device) {
  const FieldInfo& field = run.program().fields[index];
  if (run.round() == 0 && !field.started)
    reject("{} has no start value, so it has none in round 0", field.name);
  return observe_whole(run, {.fields = {index}, .stay_on_device = stays_on_device});
}

std::size_t record_index(const RunState& run, const std::string& name) {
  if (run.program().records.empty())
    reject("the model has no record; add one, such as: record mean_A = mean(A)");
  return require_one_of(name, names_in(run.program().records), "the record");
}

// Of a model that may also have a command's own options.
Request request_beside(const Model& model, const std::vector<Option>& own) {
  require_known_options(model.options, {what_options(), how_options(), own});
  Request request = request_for(model);
  request.settings = run_settings_in(request.settings);
  return request;
}

}  // namespace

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
  advance_run(*state_, rounds, nullptr);
  return state_->round();
}

std::uint64_t Run::advance(std::uint64_t rounds, const Watching& watching) {
  advance_run(*state_, rounds, &watching);
  return state_->round();
}

void Run::set_field(const std::string& name, const Field& values) { state_->set_field(name, values); }
void Run::set_param(const std::string& name, const std::string& expression) {
  state_->set_param(name, expression);
}

Result Run::complete(const Outputs& outputs) { return complete_run(*state_, outputs); }

Field Run::field(const std::string& name) {
  const int index = state_->field_index(name);
  if (state_->changes().fields.contains(index)) return state_->changes().fields.at(index);
  return std::move(observe_field(*state_, index, false).fields.at(index));
}

std::optional<DeviceField> Run::device_field(const std::string& name) {
  const int index = state_->field_index(name);
  if (state_->changes().fields.contains(index)) return std::nullopt;
  const Observation seen = observe_field(*state_, index, true);
  return seen.on_device.contains(index) ? std::optional(seen.on_device.at(index)) : std::nullopt;
}

std::vector<double> Run::record(const std::string& name) {
  const std::size_t index = record_index(*state_, name);
  std::vector<double> values = observe_whole(*state_, {.records = true}).records.at(index);
  if (values.empty()) reject("{} reads a field with no start value, so it has none in round 0", name);
  return values;
}

Result Run::result() {
  return state_->result_from(observe_whole(*state_, {.records = true, .surveys = true}));
}

void Run::save_checkpoint(const std::string& path) {
  const InterruptScope whole(nullptr);
  state_->save_checkpoint(path, state_->round());
}

History Run::history(const std::string& name) {
  const std::size_t index = record_index(*state_, name);
  const RecordHistory& kept = state_->history;
  if (kept.rounds.empty()) return {{state_->round()}, state_->record_figure(index, record(name))};
  return {kept.rounds, state_->record_figure(index, kept.records.at(index))};
}

Outline Run::outline() const { return state_->outline(); }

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

std::string explain(const Model& model) {
  const Task task = task_to_explain(
      request_beside(model, {explained_records_option(), architecture_option()}), model.options);
  return explanation_as_json(explain_round(task.job, task.choices), plan_to_explain(task, model.options));
}

std::string map(const Model& model) {
  std::vector<Option> own = link_options();
  own.push_back(architecture_option());
  const Task task = kernel_task_from(request_beside(model, own));
  const std::optional<LinkSpeed> speed = link_speed_from(model.options);
  return map_as_json(map_nodes(task.job, task.choices, target_gpu_from(model.options)), task.job.program,
                     speed);
}

std::string emit(const Model& model) {
  return kernel_listing(request_beside(model, {listing_option(), architecture_option()}), model.options);
}

}  // namespace torus
