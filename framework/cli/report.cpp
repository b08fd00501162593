#include "report/report.hpp"

#include "cli/command.hpp"
#include "core/fail.hpp"
#include "measure/analysis/analysis.hpp"

namespace torus::cli {
namespace {

int make_report(const Arguments& arguments) {
  if (arguments.operands.empty())
    reject("which measurements? Give a folder that `torus bench` or `torus study` wrote.");
  const std::vector<std::filesystem::path> folders(arguments.operands.begin(), arguments.operands.end());
  std::vector<std::string> warnings;
  const std::vector<measure::Results> all = measure::gather_results(folders, warnings);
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
  return {.name = "report",
          .usage = "DIR... [-o DIR]",
          .summary = "Make tables and figures from stored measurements; needs no GPU",
          .details =
              "Writes a web page, LaTeX tables, macros for the numbers, a sample chapter, and figures as PDF "
              "and SVG\n"
              "with their gnuplot scripts and data. The shards of a study are merged.",
          .examples = {"torus report thesis-data", "torus report results/mine -o thesis/results"},
          .groups = {{"Output",
                      {{.name = "output",
                        .value = "DIR",
                        .help = "Where to write; report/ in the first DIR by default",
                        .letter = 'o'}}}},
          .run = make_report};
}

}  // namespace torus::cli
