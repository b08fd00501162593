#include "measure/sweep/experiment.hpp"

#include <toml++/toml.h>

#include "core/fail.hpp"
#include "core/files.hpp"
#include "core/resources.hpp"
#include "formats/field_files.hpp"
#include "formats/numbers.hpp"
#include "layout/policies.hpp"

namespace torus::measure {
namespace {

constexpr std::uint64_t experiment_format_version = 1;

// A TOML table whose faults are reported with their file and line.
class TomlSection {
 public:
  TomlSection(const toml::table& table, std::string file) : table_(&table), file_(std::move(file)) {}

  [[noreturn]] void complain(const std::string& key, const std::string& fault) const {
    const toml::node* node = has(key) ? table_->get(key) : table_;
    reject("{}:{}: {}", file_, node->source().begin.line, fault);
  }

  // Runs `action`, and gives any bad input that it finds the place of `key`.
  template <class Action>
  auto at(const std::string& key, const Action& action) const {
    try {
      return action();
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::bad_input) throw;
      complain(key, error.what());
    }
  }

  void allow_only(const std::vector<std::string>& known) const {
    for (const std::string& key : keys()) at(key, [&] { require_known("key", key, known); });
  }

  static void require_known(std::string_view what, const std::string& word,
                            const std::vector<std::string>& known) {
    if (std::find(known.begin(), known.end(), word) != known.end()) return;
    const auto likely = closest_word(word, known);
    reject("unknown {} '{}'; {}", what, excerpt(word),
           likely ? fmt::format("did you mean '{}'?", *likely)
                  : "experiments/README.md lists those that fit here");
  }

  // In the order of the file.
  std::vector<std::string> keys() const {
    std::vector<std::string> keys;
    for (const auto& [key, node] : *table_) keys.emplace_back(key.str());
    std::stable_sort(keys.begin(), keys.end(), [&](const auto& a, const auto& b) {
      return table_->get(a)->source().begin < table_->get(b)->source().begin;
    });
    return keys;
  }

  // The file of that name beside this one, if there is one; else the name.
  std::string beside(const std::string& name) const {
    const std::filesystem::path path = std::filesystem::path(file_).parent_path() / name;
    std::error_code unreachable;
    return is_regular_file(path, unreachable) ? path.string() : name;
  }

  bool has(const std::string& key) const { return table_->contains(key); }

  std::string text(const std::string& key, const std::string& otherwise = "") const {
    return has(key) ? scalar(key, *table_->get(key)) : otherwise;
  }

  bool truth(const std::string& key) const {
    if (has(key) && !table_->get(key)->is_boolean())
      complain(key, key + " is either true or false, without quotes");
    return text(key) == "true";
  }

  // One value counts as a list of one.
  std::vector<std::string> list(const std::string& key) const {
    if (!has(key)) return {};
    const toml::array* array = table_->get(key)->as_array();
    if (array == nullptr) return {text(key)};
    std::vector<std::string> values;
    for (const toml::node& node : *array) values.push_back(scalar(key, node));
    return values;
  }

  // Those headed [[key]], or the one headed [key].
  std::vector<TomlSection> sections(const std::string& key) const {
    if (!has(key)) return {};
    const toml::node& node = *table_->get(key);
    if (node.is_table()) return {{*node.as_table(), file_}};
    if (!node.is_array_of_tables())
      complain(key, fmt::format("{0} holds further keys, as in {0}.NAME = ...", key));
    std::vector<TomlSection> sections;
    for (const toml::node& element : *node.as_array()) sections.emplace_back(*element.as_table(), file_);
    return sections;
  }

 private:
  std::string scalar(const std::string& key, const toml::node& node) const {
    if (node.is_string()) return node.as_string()->get();
    if (node.is_integer()) return std::to_string(node.as_integer()->get());
    if (node.is_floating_point()) return format_number(node.as_floating_point()->get());
    if (node.is_boolean()) return node.as_boolean()->get() ? "true" : "false";
    complain(key, key + " takes a text in quotes or a number here");
  }

  const toml::table* table_;
  std::string file_;
};

std::optional<ModelSource> model_in(const TomlSection& section) {
  if (section.has("equation")) {
    if (section.has("model")) section.complain("equation", "give either a model or an equation, not both");
    return ModelSource{"equation", section.text("equation")};
  }
  if (!section.has("model")) return std::nullopt;
  return section.at("model", [&] { return find_model(section.beside(section.text("model"))); });
}

// Of `option`, or of one name under `set` or `load`.
void add_axis(std::vector<Axis>& axes, const TomlSection& section, const std::string& option,
              const std::string& name = "") {
  const std::string& key = name.empty() ? option : name;
  std::vector<std::string> values = section.list(key);
  if (values.size() == 1) values = split_list(values.front());
  for (std::string& value : values) {
    if (option != "load" && !is_policy_file(value)) continue;
    const std::string file = split_source(value).path;
    value.replace(0, file.size(), section.beside(file));
  }
  section.at(key, [&] { set_axis(axes, {option, name, values}); });
}

void add_axes(std::vector<Axis>& axes, const TomlSection& section, std::vector<std::string> known) {
  const std::vector<Option> options = sweep_options();
  for (const Option& option : options) known.push_back(option.name);
  section.allow_only(known);
  for (const std::string& key : section.keys()) {
    if (key == "set" || key == "load") {
      for (const TomlSection& assignments : section.sections(key)) {
        for (const std::string& name : assignments.keys()) add_axis(axes, assignments, key, name);
      }
    } else if (has_option(options, key)) {
      add_axis(axes, section, key);
    }
  }
}

std::vector<Sweep> sweeps_in(const TomlSection& top) {
  const std::optional<ModelSource> model = model_in(top);
  std::vector<Axis> common;
  for (const TomlSection& options : top.sections("options")) add_axes(common, options, {});
  std::vector<Sweep> sweeps;
  for (const TomlSection& section : top.sections("sweep")) {
    std::vector<Axis> axes = common;
    add_axes(axes, section, {"name", "model", "equation"});
    const std::optional<ModelSource> own = model_in(section);
    if (!own && !model)
      section.complain("", "there is no model; add a line such as model = \"thesis\" at the top");
    sweeps.push_back({section.text("name"), own ? *own : *model, axes});
  }
  if (sweeps.empty())
    top.complain("", "nothing is measured; add a [[sweep]] with a line such as backend = [\"cpu\"]");
  return sweeps;
}

void require_column(const TomlSection& section, const std::string& key, const std::string& column) {
  if (column.starts_with("set.") || column.starts_with("load.") || column.starts_with("record.")) return;
  section.at(key, [&] { TomlSection::require_known("column", column, summary_columns()); });
}

std::string pattern_in(const TomlSection& section, const std::string& key, const std::string& otherwise) {
  std::string pattern = section.text(key, otherwise);
  for (const std::string& column : columns_in(pattern)) require_column(section, key, column);
  return pattern;
}

Filter filter_in(const TomlSection& section, const std::string& key) {
  Filter filter;
  for (const TomlSection& columns : section.sections(key)) {
    for (const std::string& column : columns.keys()) {
      if (column != "set") {
        require_column(columns, column, column);
        filter[column] = columns.list(column);
        continue;
      }
      for (const TomlSection& params : columns.sections(column)) {
        for (const std::string& name : params.keys()) filter["set." + name] = params.list(name);
      }
    }
  }
  return filter;
}

Figure figure_in(const TomlSection& section) {
  section.allow_only(
      {"kind", "title", "x", "y", "series", "x-label", "log", "only", "roofline", "crossovers"});
  const Figure usual;
  const std::string kind = section.text("kind", name_of(usual.kind)), log = section.text("log");
  if (section.has("log")) section.at("log", [&] { require_one_of(log, {"x", "y", "xy"}, "log"); });
  Figure figure{section.at("kind", [&] { return value_named<FigureKind>(kind, "kind"); }),
                section.text("title"),
                pattern_in(section, "x", usual.x),
                section.text("y", usual.y),
                pattern_in(section, "series", usual.series),
                section.text("x-label"),
                value_named<LogAxes>(log, "log"),
                filter_in(section, "only"),
                section.truth("roofline"),
                section.truth("crossovers")};
  require_column(section, "y", figure.y);
  return figure;
}

Number number_from(const TomlSection& section) {
  section.allow_only({"name", "column", "only", "over"});
  Number number{section.text("name"), section.text("column", Number{}.column), filter_in(section, "only"),
                filter_in(section, "over")};
  require_column(section, "column", number.column);
  if (!is_macro_name(number.name))
    section.complain("name", "a number's name becomes a LaTeX macro, so it is all letters");
  return number;
}

Presentation presentation_in(const TomlSection& top, const std::string& name) {
  Presentation presentation{top.text("title", name), std::string(trimmed(top.text("question"))),
                            top.list("table")};
  for (const std::string& column : presentation.table) require_column(top, "table", column);
  for (const TomlSection& section : top.sections("figure"))
    presentation.figures.push_back(figure_in(section));
  for (const TomlSection& section : top.sections("number"))
    presentation.numbers.push_back(number_from(section));
  return presentation;
}

toml::table parse_toml(std::string_view bytes, const std::string& file) {
  try {
    return toml::parse(decode_text(bytes, file), std::string_view(file));
  } catch (const toml::parse_error& error) {
    reject("{}:{}: {}", file, error.source().begin.line, error.description());
  }
}

}  // namespace

Experiment parse_experiment(std::string_view bytes, const std::filesystem::path& path) {
  const toml::table table = parse_toml(bytes, path.string());
  const TomlSection top(table, path.string());
  const std::string version = top.text("version", "1");
  if (top.at("version", [&] { return parse_count(version, "version", 1, 1000); }) >
      experiment_format_version) {
    top.complain("version", fmt::format("this is version {} of the format; use a newer torus", version));
  }
  for (const Option& option : sweep_options()) {
    if (top.has(option.name))
      top.complain(option.name, option.name + " belongs under [options] or a [[sweep]]");
  }
  top.allow_only({"version", "title", "question", "model", "equation", "breakdown", "table", "options",
                  "sweep", "figure", "number"});
  const std::string name = path.stem().string();
  if (name.starts_with('.'))
    reject("{}: an experiment's folder has its file's name, which cannot start with a dot", path.string());
  return {name, points_of(sweeps_in(top)), top.truth("breakdown"), presentation_in(top, name)};
}

std::vector<Experiment> find_experiments(const std::string& path_or_name) {
  if (path_or_name.ends_with(".torus")) {
    reject(
        "{0} is a model, and `study` takes experiments: .toml files with a line such as model = \"{0}\". "
        "To time the model alone, use `{1}`",
        path_or_name, command_on("bench", path_or_name));
  }
  if (std::filesystem::exists(path_or_name) && !std::filesystem::is_directory(path_or_name)) {
    return {parse_experiment(read_file(path_or_name, limits::model_bytes), path_or_name)};
  }
  std::vector<Experiment> found;
  std::vector<std::string> names{"all"};
  for (const auto& [resource, text] : resources()) {
    if (!resource.starts_with("experiments/")) continue;
    const std::string stem = std::filesystem::path(resource).stem().string();
    names.push_back(stem.substr(stem.find('-') + 1));
    if (path_or_name == "all" || path_or_name == stem || path_or_name == names.back()) {
      found.push_back(parse_experiment(text, resource));
    }
  }
  if (found.empty()) require_one_of(path_or_name, names, "no such file, so taken as a shipped experiment");
  return found;
}

}  // namespace torus::measure
