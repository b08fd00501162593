#include "language/declarations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>

#include "core/fail.hpp"
#include "core/limits.hpp"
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

// Keeps the given order, except that each definition follows those that it reads. The model's own may read
// only those above them, while one from the command line may read, and be read by, any other.
// A depth-first search with a stack of its own, since params can form a chain of thousands.
class Sorter {
 public:
  explicit Sorter(const std::vector<Definition>& definitions)
      : all_(definitions), marks_(definitions.size()) {
    for (std::size_t k = 0; k < all_.size(); ++k) index_[all_[k].name] = k;
  }

  std::vector<Definition> sorted() {
    std::vector<Definition> result;
    for (std::size_t first = 0; first < all_.size(); ++first) {
      open(first);
      while (!stack_.empty()) {
        const std::size_t current = stack_.back().definition, next = stack_.back().next_node++;
        const Formula* formula = all_[current].value;
        if (formula && next < formula->nodes.size()) {
          follow(current, formula->nodes[next]);
        } else {
          marks_[current] = Mark::placed;
          result.push_back(all_[current]);
          stack_.pop_back();
        }
      }
    }
    return result;
  }

 private:
  enum class Mark { unseen, open, placed };
  struct Visit {
    std::size_t definition, next_node;
  };

  void open(std::size_t definition) {
    if (marks_[definition] != Mark::unseen) return;
    marks_[definition] = Mark::open;
    stack_.push_back({definition, 0});
  }

  void follow(std::size_t reader, const Node& node) {
    const auto found = index_.find(node.text);
    if (node.kind != Node::Kind::name || found == index_.end()) return;
    const std::size_t needed = found->second;
    if (marks_[needed] == Mark::open)
      reject_at(node.place, fmt::format("`{}` is defined in terms of itself", node.text),
                "It has no value yet at this point; write the value out.");
    if (needed > reader && all_[reader].line > 0 && all_[needed].line > 0)
      reject_at(node.place, fmt::format("`{}` has no value until line {}", node.text, all_[needed].line),
                "Move that statement above this one.");
    open(needed);
  }

  const std::vector<Definition>& all_;
  std::map<std::string_view, std::size_t> index_;
  std::vector<Mark> marks_;
  std::vector<Visit> stack_;
};

class Declarer {
 public:
  Declarations run(const Syntax& syntax, const std::vector<Given>& given) && {
    for (const Statement& statement : syntax.statements)
      if (statement.kind == Statement::Kind::param) define(statement, params_, result_.params, "a value");
    for_each_statement(syntax.statements, [&](const Statement& statement) { read(statement); });
    for (const Given& one : given) apply(one);
    list_fields();
    result_.params = Sorter(result_.params).sorted();
    result_.starts = Sorter(result_.starts).sorted();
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
