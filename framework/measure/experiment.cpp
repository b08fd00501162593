#include "measure/experiment.hpp"

#include <algorithm>

#include "core/files.hpp"
#include "core/resources.hpp"
#include "measure/facts.hpp"
#include "measure/toml_section.hpp"

namespace torus::measure {
namespace {

constexpr std::uint64_t experiment_format_version = 1;

std::string beside(const std::filesystem::path& file, const std::string& name) {
  const std::filesystem::path path = file.parent_path() / name;
  std::error_code unreachable;
  return std::filesystem::is_regular_file(path, unreachable) ? path.string() : name;
}

std::optional<ModelSource> model_in(const TomlSection& section, const std::filesystem::path& file) {
  if (section.has("equation")) {
    if (section.has("model")) section.complain("equation", "give either a model or an equation, not both");
    return ModelSource{"equation", section.text("equation")};
  }
  if (!section.has("model")) return std::nullopt;
  const std::string name = beside(file, section.text("model"));
  return section.at("model", [&] { return find_model(name); });
}

void add_axis(std::vector<Axis>& axes, const TomlSection& section, const std::string& key, Axis axis) {
  if (axis.values.size() == 1) axis.values = split_list(axis.values.front());
  section.at(key, [&] { set_axis(axes, axis); });
}

void add_axes(std::vector<Axis>& axes, const TomlSection& section, const std::vector<std::string>& other_keys,
              const std::filesystem::path& file) {
  std::vector<std::string> known = other_keys;
  for (const Option& option : sweep_options()) known.push_back(option.name);
  section.allow_only(known);
  for (const std::string& key : section.keys()) {
    if (std::find(other_keys.begin(), other_keys.end(), key) != other_keys.end()) continue;
    if (key != "set" && key != "load") {
      add_axis(axes, section, key, {key, "", section.list(key)});
      continue;
    }
    for (const TomlSection& assignments : section.sections(key)) {
      for (const std::string& subject : assignments.keys()) {
        std::vector<std::string> values = assignments.list(subject);
        for (std::string& value : values) value = key == "load" ? beside(file, value) : value;
        add_axis(axes, assignments, subject, {key, subject, values});
      }
    }
  }
}

std::vector<Sweep> sweeps_in(const TomlSection& top, const std::filesystem::path& file) {
  const std::optional<ModelSource> model = model_in(top, file);
  std::vector<Axis> common;
  for (const TomlSection& options : top.sections("options")) add_axes(common, options, {}, file);
  std::vector<Sweep> sweeps;
  for (const TomlSection& section : top.sections("sweep")) {
    std::vector<Axis> axes = common;
    add_axes(axes, section, {"name", "model", "equation"}, file);
    const std::optional<ModelSource> own = model_in(section, file);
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
  Figure figure{section.text("kind", usual.kind),
                section.text("title"),
                pattern_in(section, "x", usual.x),
                section.text("y", usual.y),
                pattern_in(section, "series", usual.series),
                section.text("x-label"),
                section.text("log"),
                filter_in(section, "only"),
                section.truth("roofline"),
                section.truth("crossovers")};
  require_column(section, "y", figure.y);
  section.at("kind", [&] { require_one_of(figure.kind, {"bars", "lines", "breakdown"}, "kind"); });
  if (section.has("log")) section.at("log", [&] { require_one_of(figure.log, {"x", "y", "xy"}, "log"); });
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
  return {name, points_of(sweeps_in(top, path)), top.truth("breakdown"), presentation_in(top, name)};
}

std::vector<Experiment> find_experiments(const std::string& path_or_name) {
  if (path_or_name.ends_with(".torus")) {
    reject(
        "{0} is a model, and `study` takes experiments: .toml files with a line such as model = \"{0}\". "
        "To time the model alone, use `torus bench {0}`",
        path_or_name);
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
