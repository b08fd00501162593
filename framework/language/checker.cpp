#include "language/checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "language/graph.hpp"
#include "language/translator.hpp"

namespace torus::language {
namespace {

Place place_of_name(const Formula& formula, const std::string& name) {
  const auto found = std::find_if(formula.nodes.begin(), formula.nodes.end(), [&](const Node& node) {
    return node.kind == Node::Kind::name && node.text == name;
  });
  return found == formula.nodes.end() ? formula.place : found->place;
}

std::string fix_for_missing_start(const std::string& name) {
  return fmt::format("Add `start {0} = ...`, or give --set {0}=... or --load {0}=FILE.", name);
}

class Checker {
 public:
  Checker(const Declarations& declarations, Program& program)
      : declarations_(declarations),
        program_(program),
        build_(program),
        scope_(declarations, build_),
        translator_(declarations, scope_, build_) {}

  void run(const Syntax& syntax) {
    for (const Definition& param : declarations_.params) add_param(param);
    for (const Definition& start : declarations_.starts) add_start(start);
    settle_counts(syntax);
    program_.steps = steps(syntax.statements, Context::step);
    for (const Statement& statement : syntax.statements)
      if (statement.kind == Statement::Kind::record) add_record(statement);
    for (const Statement& statement : syntax.statements)
      if (statement.kind == Statement::Kind::until) add_until(statement);
    for (std::size_t k = 0; k < declarations_.fields.size(); ++k)
      program_.fields.push_back(
          {declarations_.fields[k], started_[k], assigned_[k], assigned_[k] && read_early_[k]});
  }

 private:
  void add_param(const Definition& param) {
    program_.params.push_back({param.name, translator_.translate(*param.value, Context::param)});
    scope_.add_param(program_.params.back());
  }

  void add_start(const Definition& start) {
    const int field = scope_.field_index(start.name);
    const ExprId value =
        start.value ? translator_.translate(*start.value, Context::start) : build_.leaf(Op::loaded, field);
    if (start.value)
      require_started(build_.traits(value).reads, *start.value, "has no start value to read here");
    started_.set(field);
    // What the command line gave has no statement of its own.
    const std::string given = start.value ? start.value->text : "the loaded data";
    program_.starts.push_back(
        {field,
         value,
         {},
         start.line,
         start.line > 0 ? translator_.wording() : Wording{"start " + start.name + " = " + given}});
  }

  // All at once, since thousands of repeats may share one long param.
  void settle_counts(const Syntax& syntax) {
    std::vector<ExprId> roots;
    for_each_statement(syntax.statements, [&](const Statement& statement) {
      if (statement.kind == Statement::Kind::repeat)
        roots.push_back(counts_[&statement] = translator_.translate(statement.value, Context::repeat_count));
    });
    passes_ = values_by_copy(program_, roots);
  }

  std::vector<Step> steps(const std::vector<Statement>& statements, Context context) {
    std::vector<Step> result;
    for (const Statement& statement : statements) {
      if (statement.kind == Statement::Kind::step) result.push_back(step(statement, context));
      if (statement.kind == Statement::Kind::repeat) result.push_back(repeat(statement));
    }
    return result;
  }

  Step step(const Statement& statement, Context context) {
    const ExprId value = translator_.translate(statement.value, context);
    const FieldSet early = build_.traits(value).reads & ~assigned_;
    require_started(early, statement.value, "is read before any step assigns it, and has no start value");
    read_early_ |= early;
    const int field = scope_.field_index(statement.name);
    assigned_.set(field);
    return {field, value, {}, statement.place.line, translator_.wording()};
  }

  Step repeat(const Statement& statement) {
    const ExprId count = counts_.at(&statement);
    const bool may_be_skipped = fewest_passes(count, statement.value.place) == 0;
    const FieldSet assigned_before = assigned_;
    Step result{-1,
                count,
                steps(statement.body, Context::repeated_step),
                statement.place.line,
                {statement.value.text}};
    if (may_be_skipped) {
      // With no pass, the fields that the body assigns keep what the round before left.
      const FieldSet kept = assigned_ & ~assigned_before;
      require_started(kept, statement.value, "needs a start value, because this repeat may run 0 times");
      read_early_ |= kept;
    }
    return result;
  }

  double fewest_passes(ExprId count, const Place& place) const {
    const std::vector<double>& counts = passes_.at(count);
    for (std::size_t copy = 0; copy < counts.size(); ++copy) {
      const double passes = counts[copy];
      if (passes >= 0 && passes <= limits::repeat_count && passes == std::floor(passes)) continue;
      reject_at(place,
                fmt::format("this repeat's count is {}{}", passes,
                            counts.size() > 1 ? fmt::format(" in copy {}", copy) : ""),
                fmt::format("It must be a whole number from 0 to the limit of {}.", limits::repeat_count));
    }
    return *std::min_element(counts.begin(), counts.end());
  }

  void add_record(const Statement& statement) {
    Record record = translator_.translate_record(statement);
    if (!record.histogram) require_same_on_all_nodes(record.value, statement.value, "a record");
    record.known_at_start = (build_.traits(record.value).reads & ~started_).none();
    record.wording = translator_.wording();
    scope_.add_record(record);
    program_.records.push_back(record);
  }

  void add_until(const Statement& statement) {
    if (program_.until)
      reject_at(statement.place, "a model has only one `until`", "Join the conditions with `||`.");
    program_.until = translator_.translate(statement.value, Context::record);
    program_.until_wording = translator_.wording();
    require_same_on_all_nodes(*program_.until, statement.value, "`until`");
  }

  void require_started(const FieldSet& fields, const Formula& formula, std::string_view problem) const {
    const FieldSet missing = fields & ~started_;
    for (std::size_t k = 0; k < declarations_.fields.size(); ++k) {
      const std::string& name = declarations_.fields[k];
      if (missing[k])
        reject_at(place_of_name(formula, name), fmt::format("`{}` {}", name, problem),
                  fix_for_missing_start(name));
    }
  }

  void require_same_on_all_nodes(ExprId value, const Formula& formula, std::string_view what) const {
    if (build_.traits(value).varies_by_node)
      reject_at(formula.place,
                fmt::format("{} is about the whole torus, but this differs from node to node", what),
                "Summarise it with mean(...), sum(...), min(...), max(...) or count(...).");
  }

  const Declarations& declarations_;
  Program& program_;
  Builder build_;
  Scope scope_;
  Translator translator_;
  std::map<const Statement*, ExprId> counts_;     // of each repeat
  std::map<ExprId, std::vector<double>> passes_;  // of each count, by copy
  FieldSet started_, assigned_;
  FieldSet read_early_;  // before the round has assigned them
};

}  // namespace

void check(const Syntax& syntax, const Declarations& declarations, Program& program) {
  Checker(declarations, program).run(syntax);
  drop_unused_expressions(program);
}

}  // namespace torus::language
