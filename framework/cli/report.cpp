#include "report/report.hpp"

#include <fmt/ranges.h>

#include "cli/command.hpp"
#include "core/fail.hpp"
#include "measure/analysis/analysis.hpp"
#include "measure/sweep/experiment.hpp"

namespace torus::cli {
namespace {

// Gives the results the presentation of the experiments that `source` names. What is stored stays as it is.
void restyle(std::vector<measure::Results>& all, const std::string& source,
             std::vector<std::string>& warnings) {
  bool used = false;
  for (const measure::Experiment& experiment : measure::find_experiments(source)) {
    for (measure::Results& results : all) {
      if (results.manifest.experiment != experiment.name) continue;
      used = true;
      results.manifest.presentation = experiment.presentation;
      const auto warn_of_empty = [&](const auto& parts, std::string_view kind) {
        for (std::size_t k = 0; k < parts.size(); ++k) {
          if (results.timed(parts[k].only).empty())
            warnings.push_back(fmt::format("{}: no stored time fits the `only` of its [[{}]] number {}",
                                           experiment.name, kind, k + 1));
        }
      };
      warn_of_empty(experiment.presentation.figures, "figure");
      warn_of_empty(experiment.presentation.findings, "finding");
      warn_of_empty(experiment.presentation.numbers, "number");
    }
  }
  if (used) return;
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const measure::Results& results : all) names.push_back(results.manifest.experiment);
  reject("--restyle {} is none of the experiments measured here; its file must have the name of one: {}",
         source, fmt::join(names, ", "));
}

int make_report(const Arguments& arguments) {
  if (arguments.operands.empty())
    reject("which measurements? Give a folder that `torus bench` or `torus study` wrote.");
  const std::vector<std::filesystem::path> folders(arguments.operands.begin(), arguments.operands.end());
  std::vector<std::string> warnings;
  std::vector<measure::Results> all = measure::gather_results(folders, warnings);
  for (const std::string& source : arguments.values("restyle")) restyle(all, source, warnings);
  const std::filesystem::path target = arguments.value("output").value_or(folders.front() / "report");
  const report::Outcome outcome = report::write_report(all, target);

  warnings.insert(warnings.end(), outcome.warnings.begin(), outcome.warnings.end());
  for (const std::string& warning : warnings) note("note: " + warning);
  fmt::print("tables: {}, figures: {}\n{}  for a browser\n{}  for pdflatex\n", outcome.tables,
             outcome.figures, (target / "index.html").string(), (target / "chapter.tex").string());
  return 0;
}

}  // namespace

Command report_command() {
  return {
      .name = "report",
      .usage = "DIR... [options]",
      .summary = "Make tables and figures from stored measurements; needs no GPU",
      .details =
          "Writes a web page, LaTeX tables, macros for the numbers, a results chapter, and figures as PDF "
          "and SVG\n"
          "with their gnuplot scripts and data. The shards of a study are merged.",
      .examples = {"torus report thesis-data", "torus report results/mine -o thesis/results",
                   "torus report results/mine --restyle mine.toml"},
      .groups = {{"Output",
                  {{.name = "output",
                    .value = "DIR",
                    .help = "Where to write; report/ in the first DIR by default",
                    .letter = 'o'},
                   {"restyle", "FILE.toml",
                    "Take the words, table, figures and findings from this experiment as it is now; also a "
                    "shipped one, or `all`"}}}},
      .run = make_report};
}

}  // namespace torus::cli
