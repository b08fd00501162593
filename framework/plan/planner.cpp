#include "plan/planner.hpp"

#include "plan/finiteness.hpp"
#include "plan/hoisting.hpp"

namespace torus {
namespace {

Plan empty_plan(const Program& program) {
  return {.size = program.size, .copies = program.copies, .precision = program.precision};
}

std::vector<ValueId> values_of(const FieldValues& fields) {
  std::vector<ValueId> values;
  for (const auto& field : fields)
    if (field) values.push_back(*field);
  return values;
}

std::vector<ValueId> state_of(const Program& program, const FieldValues& fields) {
  std::vector<ValueId> state;
  for (const int field : carried_fields(program)) state.push_back(fields[field].value());
  return state;
}

// Returns where the record will be found.
int add_record(Goals& goals, const Record& record, ValueId value) {
  if (!record.histogram) {
    goals.figures.push_back(value);
    return static_cast<int>(goals.figures.size()) - 1;
  }
  goals.bins.push_back({goals.bin_count, value});
  goals.bin_count += record.histogram->bins;
  return goals.bins.back().target;
}

// The round in which `until` holds keeps the old state, so that it can be previewed afterwards.
void add_stop(Plan& plan, ValueId condition) {
  Graph& graph = plan.graph;
  const ValueId stop = graph.operation(Op::logical_or, {graph.add({.kind = Kind::stopped}), condition});
  plan.goals.stop = stop;
  int slot = 0;
  for (ValueId& next : plan.goals.state)
    next = graph.operation(Op::select, {stop, graph.add({.kind = Kind::state, .index = slot++}), next});
}

// Moves what is the same in every round from the round to the start. Both still have the same graph.
void hoist(const Program& program, const FieldValues& fields, RunPlans& plans) {
  std::vector<ValueId> roots, constants;
  for (const ValueId* goal : plans.round.goals.all()) roots.push_back(*goal);
  for (std::size_t field = 0; field < fields.size(); ++field)
    if (!program.fields[field].assigned) constants.push_back(fields[field].value());

  Graph& graph = plans.round.graph;
  const int loaded = static_cast<int>(loaded_fields(program).size());
  std::map<ValueId, ValueId> buffers;
  for (const ValueId value : choose_hoisted(graph, roots, constants)) {
    const int target = static_cast<int>(buffers.size());
    plans.start.goals.saves.push_back({target, value});
    buffers[value] = graph.add({.kind = Kind::fixed, .index = loaded + target});
  }
  const std::vector<ValueId> renamed = graph.substitute(buffers);
  for (ValueId* goal : plans.round.goals.all()) *goal = renamed[*goal];
}

}  // namespace

RunPlans plan_run(const Program& program, const PlanOptions& options) {
  RunPlans plans{empty_plan(program), empty_plan(program)};
  Plan& round = plans.round;
  Lowering lowering(program, round.graph);

  lowering.run_starts();
  plans.start.goals.state = state_of(program, lowering.fields());
  if (options.check_finite) plans.start.goals.checks = values_of(lowering.fields());

  lowering.run_round(options.delivery);
  const FieldValues fields = lowering.fields();
  round.goals.state = state_of(program, fields);
  if (options.check_finite)
    round.goals.checks = needing_checks(round.graph, values_of(fields), round.goals.state);
  if (options.with_records)
    for (const Record& record : program.records)
      add_record(round.goals, record, lowering.evaluate(record.value));
  if (options.with_last_field && !fields.empty()) round.goals.saves.push_back({0, fields.back().value()});
  if (program.until) add_stop(round, lowering.evaluate(*program.until));

  plans.start.graph = round.graph;
  // A model that carries nothing streams: it holds no buffer, however large its torus.
  if (!round.goals.state.empty()) hoist(program, fields, plans);
  cut_into_phases(plans.start, 0);
  cut_into_phases(round, static_cast<int>(round.goals.state.size()));
  return plans;
}

PreviewPlan plan_preview(const Program& program, const PreviewRequest& request, Delivery delivery) {
  PreviewPlan preview{empty_plan(program)};
  Goals& goals = preview.plan.goals;
  Lowering lowering(program, preview.plan.graph);
  lowering.run_starts();
  if (!request.of_start) lowering.run_round(delivery);
  const FieldValues fields = lowering.fields();

  if (request.records) {
    for (const Record& record : program.records) {
      const bool is_known = record.known_at_start || !request.of_start;
      preview.record_at.push_back(is_known ? add_record(goals, record, lowering.evaluate(record.value)) : -1);
    }
    if (program.until && !request.of_start)
      preview.until_at = add_record(goals, {}, lowering.evaluate(*program.until));
  }
  preview.has_surveys = request.surveys;
  for (int field = 0; request.surveys && field < std::ssize(fields); ++field)
    if (fields[field]) goals.surveys.push_back({field, *fields[field]});
  for (const int field : request.fields) {
    if (!fields[field]) continue;
    goals.saves.push_back({static_cast<int>(preview.saved.size()), *fields[field]});
    preview.saved.push_back(field);
  }
  cut_into_phases(preview.plan, request.of_start ? 0 : static_cast<int>(carried_fields(program).size()));
  return preview;
}

}  // namespace torus
