#include "backends/backends.hpp"
#include "cli/launched.hpp"
#include "cli/measuring.hpp"
#include "core/fail.hpp"
#include "core/limits.hpp"
#include "measure/sweep/substitution.hpp"

namespace torus::cli {
namespace {

measure::Shard shard_from(const std::string& text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) reject("--shard takes I/N, such as 2/8, not '{}'", excerpt(text));
  const auto count = parse_count(text.substr(slash + 1), "the N of --shard I/N", 1, limits::sweep_points);
  const auto index = parse_count(text.substr(0, slash), "the I of --shard I/N", 1, count);
  return {static_cast<int>(index), static_cast<int>(count)};
}

std::vector<measure::Experiment> experiments_from(const std::vector<std::string>& operands) {
  if (operands.empty())
    reject("which experiments? Give .toml files, a shipped one such as `headline`, or `all`.");
  std::vector<measure::Experiment> experiments;
  std::set<std::string> names;
  for (const std::string& operand : operands) {
    for (measure::Experiment& experiment : measure::find_experiments(operand)) {
      if (!names.insert(experiment.name).second) {
        reject("two experiments are named '{}', and would share a folder; rename one file", experiment.name);
      }
      experiments.push_back(std::move(experiment));
    }
  }
  return experiments;
}

measure::Substitution substitution_from(const Arguments& arguments) {
  measure::Substitution substitution;
  if (const auto model = arguments.value("model")) substitution.model = find_model(*model);
  if (const auto precision = arguments.value("precision")) {
    if (split_list(*precision).size() > 1)
      reject("a study's --precision takes f32 or f64. For both, run it twice, into two folders");
    substitution.precision = parse_precision(*precision, "--precision");
  }
  return substitution;
}

bool uses_ranks(const measure::Experiment& experiment) {
  return std::ranges::any_of(experiment.points, [](const measure::Point& point) {
    return value_of(point.settings, "ranks").has_value();
  });
}

int conduct_study(const Arguments& arguments) {
  measure::Study study = study_from(arguments);
  study.shard = shard_from(arguments.value("shard").value_or("1/1"));
  study.experiments =
      measure::substituted(experiments_from(arguments.operands), substitution_from(arguments), note);
  if (leads_other_ranks() && std::ranges::none_of(study.experiments, uses_ranks)) reject_many_processes();
  if (!arguments.has("output") && !arguments.has("dry-run")) reject("where to? Give a folder with -o DIR.");

  const Machine machine = measure::probe_machine(launch_worker);
  if (arguments.has("dry-run")) {
    fmt::print("{}", measure::forecast(study, machine));
    return 0;
  }
  const std::vector<measure::Results> all = measure::run_study(study, machine, launch_worker, note);
  for (const measure::Results& results : all) fmt::print("{}", measure::brief_summary(results));
  note(fmt::format("stored in {}; `{}` makes the tables and figures", study.folder.string(),
                   command_on("report", study.folder)));
  return exit_status_of(all);
}

}  // namespace

Command study_command() {
  OptionGroup method = method_group();
  method.options.push_back(
      {"shard", "I/N", "Measure only the Ith of N shares, from 1; `torus report` merges them"});
  return {
      .name = "study",
      .usage = "FILE.toml... -o DIR [options]",
      .summary = "Run named experiments, resuming where they stopped",
      .details =
          "Each experiment gets a folder in DIR. In place of a file, name a shipped experiment, or `all`.\n"
          "After an interruption, the same command goes on. experiments/README.md explains the files.",
      .examples = {"torus study all --dry-run", "torus study headline --quick -o results/first",
                   "torus study experiments/*.toml -o results/mine",
                   "torus study all --model mine.torus --precision f32 -o results/mine-f32",
                   "torus study all --shard 2/8 -o results/cluster"},
      .groups =
          {{"What to ask it of",
            {{"model", "FILE",
              "Your model in place of each experiment's. One that is about particular models is left out"},
             {"precision", "TYPE", "f32 or f64, in place of each sweep's"}}},
           method},
      .run = conduct_study};
}

}  // namespace torus::cli
