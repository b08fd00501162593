#include "language/checking/unrolling.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/fail.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

namespace torus::language {
namespace {

constexpr int most_call_sites = 1 << 16;  // the random numbers' counter has 16 bits for the site

class Unroller {
 public:
  Unroller(const Declarations& declarations, Translator& translator)
      : declarations_(declarations), translator_(translator) {
    for (const Definition& param : declarations.params) params_.insert(param.name);
  }

  Unrolled run(const Syntax& syntax) && {
    add(syntax.statements, result_.steps);
    for (const Given* given : declarations_.given_starts) add_given(*given);
    std::set<std::string> listed(written_.begin(), written_.end());
    for (const Use& start : result_.starts)
      if (listed.insert(start.field).second) result_.fields.push_back(start.field);
    result_.fields.insert(result_.fields.end(), written_.begin(), written_.end());
    return std::move(result_);
  }

 private:
  void add(const std::vector<Statement>& statements, std::vector<Use>& steps) {
    using Kind = Statement::Kind;
    for (const Statement& statement : statements) {
      if (!counters_.empty()) count_unrolled(statement.place);
      switch (statement.kind) {
        case Kind::for_each: write_out(statement, steps); break;
        case Kind::start: add_start(statement); break;
        case Kind::step: add_step(statement, steps); break;
        case Kind::repeat:
          add(statement.body, steps.emplace_back(use_of(statement, Context::repeat_count)).body);
          break;
        case Kind::record: result_.records.push_back(use_of(statement, Context::record)); break;
        case Kind::until: result_.untils.push_back(use_of(statement, Context::record)); break;
        default: break;
      }
    }
  }

  void count_unrolled(const Place& place) {
    require_within(place, ++statements_, limits::unrolled_statements, "statements unrolled from `for`s");
  }

  void write_out(const Statement& loop, std::vector<Use>& steps) {
    const double first = std::ceil(end_of_range(loop.index)), last = std::floor(end_of_range(loop.value));
    if (first > last) return;
    if (!(last - first < limits::unrolled_statements))
      reject_at(loop.value.place,
                fmt::format("this `for` runs {} times, over the limit of {} unrolled statements",
                            last - first + 1, limits::unrolled_statements),
                "Where the counter is not needed, write `repeat N { ... }`.");
    if (std::max(-first, last) > 0x1p53)
      reject_at(loop.value.place, "a counter cannot pass the limit of 2^53",
                "Count from 0, and add the rest.");
    counters_.push_back({loop.name, static_cast<std::int64_t>(first)});
    for (; counters_.back().value <= static_cast<std::int64_t>(last); ++counters_.back().value) {
      if (loop.body.empty()) count_unrolled(loop.place);
      add(loop.body, steps);
    }
    counters_.pop_back();
  }

  double end_of_range(const Formula& formula) {
    const ExprId id = translator_.constant(formula, {Context::range, counters_});
    const double end = translator_.builder().traits(id).unrounded;
    if (std::isnan(end)) reject_at(formula.place, "this end of the range is not a number");
    return end;
  }

  void add_start(const Statement& statement) {
    const Use& start = result_.starts.emplace_back(assignment(statement, Context::start));
    if (!counters_.empty()) return;
    const auto [earlier, fresh] = plain_starts_.emplace(start.field, statement.place.line);
    if (!fresh) reject_second_definition(statement.place, start.field, "a start value", earlier->second);
  }

  void add_step(const Statement& statement, std::vector<Use>& steps) {
    add_once(written_, steps.emplace_back(assignment(statement, Context::step)).field);
  }

  Use assignment(const Statement& statement, Context context) {
    Use use = use_of(statement, context);
    if (!statement.assigns_family() && use.where.counter(statement.name))
      reject_at(statement.place,
                fmt::format("`{}` counts this `for`, and cannot be assigned", statement.name),
                "Give the counter or the field another name.");
    use.field = translator_.field_assigned_by(statement, counters_);
    if (params_.contains(use.field))
      reject_at(statement.place, fmt::format("this field is named `{}`, as a param is", use.field),
                "Give one of them another name.");
    fields_.insert(use.field);
    require_within(statement.place, fields_.size(), limits::fields, "fields");
    return use;
  }

  Use use_of(const Statement& statement, Context context) {
    return {&statement, &statement.value, "", occurrence(statement.value, context)};
  }

  // Starts are numbered apart, and before those of the command line, which so move no other number.
  Occurrence occurrence(const Formula& formula, Context context) {
    int& next = context == Context::start ? start_sites_ : step_sites_;
    const std::size_t draws = declarations_.extents.at(&formula).draws;
    require_within(formula.place, next + draws, most_call_sites, "calls for random numbers");
    return {context, counters_, std::exchange(next, next + static_cast<int>(draws))};
  }

  void add_given(const Given& given) {
    Use use{nullptr, nullptr, given.name, {Context::start}};
    if (given.value) use = {nullptr, &*given.value, given.name, occurrence(*given.value, Context::start)};
    std::vector<Use>& starts = result_.starts;
    const auto is_replaced = [&](const Use& start) { return start.field == given.name; };
    const auto position = std::find_if(starts.begin(), starts.end(), is_replaced) - starts.begin();
    std::erase_if(starts, is_replaced);
    starts.insert(starts.begin() + position, std::move(use));
    fields_.insert(given.name);
    if (std::cmp_greater(fields_.size(), limits::fields))
      reject("{} {}: too many fields: the limit is {}", given.option(), given.name, limits::fields);
  }

  const Declarations& declarations_;
  Translator& translator_;
  Unrolled result_;
  std::vector<Counter> counters_;
  std::set<std::string> params_, fields_;
  std::vector<std::string> written_;
  std::map<std::string, int> plain_starts_;  // their lines
  std::size_t statements_ = 0;
  int start_sites_ = 0, step_sites_ = 0;
};

}  // namespace

Unrolled unroll(const Syntax& syntax, const Declarations& declarations, Translator& translator) {
  return Unroller(declarations, translator).run(syntax);
}

}  // namespace torus::language
