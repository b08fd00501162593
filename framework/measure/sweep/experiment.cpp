#include "measure/sweep/experiment.hpp"

#include "core/fail.hpp"
#include "core/files.hpp"
#include "core/resources.hpp"
#include "formats/field_files.hpp"
#include "formats/numbers.hpp"
#include "layout/policies.hpp"
#include "measure/sweep/presentation_keys.hpp"

namespace torus::measure {
namespace {

constexpr std::uint64_t experiment_format_version = 1;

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
    sweeps.push_back({section.text("name"), own ? *own : *model, axes, own.has_value()});
  }
  if (sweeps.empty())
    top.complain("", "nothing is measured; add a [[sweep]] with a line such as backend = [\"cpu\"]");
  return sweeps;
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
  const std::string name = path.stem().string();
  const Presentation presentation =
      presentation_in(top, name, {"version", "model", "equation", "breakdown", "options", "sweep"});
  if (name.starts_with('.'))
    reject("{}: an experiment's folder has its file's name, which cannot start with a dot", path.string());
  const std::vector<Sweep> sweeps = sweeps_in(top);
  return {name, points_of(sweeps), top.truth("breakdown"), presentation, sweeps};
}

std::vector<Experiment> find_experiments(const std::string& path_or_name) {
  if (path_or_name.ends_with(".torus")) {
    reject(
        "{0} is a model, and `study` takes experiments: .toml files with a line such as model = \"{0}\". "
        "For the shipped ones, use `torus study all --model {2}`. To time the model alone, use `{1}`",
        path_or_name, command_on("bench", path_or_name), shell_quoted(path_or_name));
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
