#include "language/declarations.hpp"

#include <algorithm>
#include <utility>

#include "core/fail.hpp"
#include "core/limits.hpp"
#include "language/definition_order.hpp"
#include "language/vocabulary.hpp"

namespace torus::language {
namespace {

constexpr int most_call_sites = 1 << 16;  // the random numbers' counter has 16 bits for the site

void require_free_name(const Statement& statement) {
  if (is_built_in(statement.name))
    reject_at(statement.place, fmt::format("`{}` is built in, and cannot be assigned", statement.name),
              fmt::format("Choose another name, such as `my_{}`.", statement.name));
  if (is_keyword(statement.name))
    reject_at(statement.place, fmt::format("`{}` is a keyword, and cannot be assigned", statement.name),
              "Choose another name.");
}

class Declarer {
 public:
  Declarations run(const Syntax& syntax, const std::vector<Given>& given) && {
    for (const Statement& statement : syntax.statements)
      if (statement.kind == Statement::Kind::param) define(statement, params_, result_.params, "a value");
    for_each_statement(syntax.statements, [&](const Statement& statement) { read(statement); });
    for (const Given& one : given) apply(one);
    list_fields();
    result_.params = in_order_of_need(result_.params);
    result_.starts = in_order_of_need(result_.starts);
    return std::move(result_);
  }

 private:
  using Index = std::map<std::string, std::size_t>;

  void read(const Statement& statement) {
    using Kind = Statement::Kind;
    require_free_name(statement);
    number_call_sites(statement.value, statement.kind == Kind::start ? start_sites_ : step_sites_);
    if (statement.kind == Kind::start || statement.kind == Kind::step) note_field(statement);
    if (statement.kind == Kind::start) define(statement, starts_, result_.starts, "a start value");
    if (statement.kind == Kind::step && !is_written(statement.name)) written_.push_back(statement.name);
    if (statement.kind == Kind::record) note_record(statement);
  }

  static void define(const Statement& statement, Index& index, std::vector<Definition>& list,
                     const char* what) {
    const auto [earlier, fresh] = index.emplace(statement.name, list.size());
    if (!fresh)
      reject_at(
          statement.place,
          fmt::format("`{}` already has {}, from line {}", statement.name, what, list[earlier->second].line),
          "Keep one of them, or give this one another name.");
    list.push_back({statement.name, &statement.value, statement.place.line});
  }

  void note_field(const Statement& statement) {
    if (params_.contains(statement.name))
      reject_at(
          statement.place, fmt::format("`{}` is a param, and cannot change", statement.name),
          fmt::format("To make it a field, write `start {} = ...` in place of the param.", statement.name));
    fields_.insert(statement.name);
    require_within(statement.place, fields_.size(), limits::fields, "fields");
  }

  void note_record(const Statement& statement) {
    if (!result_.records.insert(statement.name).second)
      reject_at(statement.place, fmt::format("`{}` is recorded twice", statement.name),
                "Give this one another name.");
    require_within(statement.place, result_.records.size(), limits::records, "records");
  }

  void number_call_sites(const Formula& formula, int& next) {
    for (const Node& node : formula.nodes) {
      if (node.kind != Node::Kind::call || (node.text != "uniform" && node.text != "normal")) continue;
      result_.call_sites[&node] = next++;
      require_within(node.place, next, most_call_sites, "calls for random numbers");
    }
  }

  void apply(const Given& given) {
    require_settable(given);
    const Definition definition{given.name, given.value ? &*given.value : nullptr};
    if (const auto param = params_.find(given.name); param != params_.end()) {
      if (!given.value) reject("--load {0}: `{0}` is a param, not a field; use --set {0}=...", given.name);
      result_.params[param->second] = definition;
      return;
    }
    if (given.value) number_call_sites(*given.value, start_sites_);
    const auto [start, fresh] = starts_.emplace(given.name, result_.starts.size());
    if (fresh) result_.starts.emplace_back();
    result_.starts[start->second] = definition;
    fields_.insert(given.name);
    if (std::cmp_greater(fields_.size(), limits::fields))
      reject("{} {}: too many fields: the limit is {}", given.option(), given.name, limits::fields);
  }

  void require_settable(const Given& given) {
    const std::string& name = given.name;
    if (name == "size" || name == "precision" || name == "rounds")
      reject("{0} {1}: `{1}` is not a param or a field; use --{1}", given.option(), name);
    if (is_built_in(name)) reject("{0} {1}: `{1}` is built in, and cannot be assigned", given.option(), name);
    if (result_.records.contains(name) && !params_.contains(name) && !fields_.contains(name))
      reject("{0} {1}: `{1}` is a record; only params and fields can be given values", given.option(), name);
    if (!given_.insert(name).second)
      reject("{0} {1}: `{1}` is given a value twice on the command line; keep one", given.option(), name);
  }

  bool is_written(const std::string& name) const {
    return std::find(written_.begin(), written_.end(), name) != written_.end();
  }

  void list_fields() {
    for (const Definition& start : result_.starts)
      if (!is_written(start.name)) result_.fields.push_back(start.name);
    result_.fields.insert(result_.fields.end(), written_.begin(), written_.end());
  }

  Declarations result_;
  Index params_, starts_;
  std::set<std::string> fields_, given_;
  std::vector<std::string> written_;
  int start_sites_ = 0, step_sites_ = 0;
};

}  // namespace

Declarations declare(const Syntax& syntax, const std::vector<Given>& given) {
  return Declarer().run(syntax, given);
}

void require_used(const Syntax& syntax, const std::vector<Given>& given) {
  std::set<std::string> used;
  const auto note_names = [&](const Formula& formula) {
    for (const Node& node : formula.nodes)
      if (node.kind == Node::Kind::name && !is_built_in(node.text)) used.insert(node.text);
  };
  for_each_statement(syntax.statements, [&](const Statement& statement) {
    if (!statement.name.empty() && statement.kind != Statement::Kind::record) used.insert(statement.name);
    note_names(statement.value);
  });
  for (const Given& one : given)
    if (one.value) note_names(*one.value);

  for (const Given& one : given)
    if (!used.contains(one.name))
      reject("{0} {1}: the model never uses `{1}`. {2}Only its params and fields can be given values.",
             one.option(), one.name, suggestion(one.name, {used.begin(), used.end()}));
}

}  // namespace torus::language
