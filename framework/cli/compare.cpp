#include "cli/measuring.hpp"
#include "core/fail.hpp"

namespace torus::cli {
namespace {

int compare_folders(const Arguments& arguments) {
  const std::vector<std::string>& folders = arguments.operands;
  if (folders.size() != 2) reject("give two folders that `torus bench` or `torus study` wrote");
  std::vector<std::string> warnings;
  const std::vector<measure::Results> first = measure::gather_results({folders[0]}, warnings);
  const std::vector<measure::Results> second = measure::gather_results({folders[1]}, warnings);
  const measure::Comparison comparison = measure::compare_results(first, second);
  if (comparison.matches.empty()) reject("{} and {} have no experiment in common", folders[0], folders[1]);

  if (arguments.has("json")) {
    print_comparison_as_json(comparison);
  } else {
    fmt::print("first:  {} ({})\nsecond: {} ({})\n\n{}", folders[0],
               measure::identity_of(first[0].manifest.machine), folders[1],
               measure::identity_of(second[0].manifest.machine), measure::comparison_table(comparison));
  }
  warnings.insert(warnings.end(), comparison.cautions.begin(), comparison.cautions.end());
  for (const std::string& warning : warnings) note("note: " + warning);
  return 0;
}

}  // namespace

Command compare_command() {
  return {.name = "compare",
          .usage = "DIR DIR",
          .summary = "Say which differences between two stored measurements are real",
          .details =
              "Points with the same settings are set side by side. A gap is real if a rank test over the "
              "repeats\n"
              "finds it at the 5% level, corrected for the number of points, the intervals are apart, and it "
              "is over 2%.",
          .examples = {"torus compare results/laptop results/server"},
          .groups = {{"Output", {json_option()}}},
          .run = compare_folders};
}

}  // namespace torus::cli
