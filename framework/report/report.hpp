// Tables and figures from stored measurements alone. The same measurements give the same bytes.
#pragma once

#include "measure/store/results.hpp"
#include "report/document.hpp"

namespace torus::report {

// The method, a section for each experiment, the cost model, threats to validity, and the plain kernels. Its
// charts are not drawn yet.
Document compose(const std::vector<measure::Results>& stored, std::vector<std::string>& warnings);

// Of the files that `fresh` would replace in a report that has no list of them. Those in neither list were
// edited.
struct UnlistedReport {
  std::vector<std::string> unedited;
  std::vector<std::string> in_doubt;  // they are out of date, and nothing tells whether they were edited too
};

UnlistedReport examine_unlisted_report(const std::filesystem::path& folder, const Document& fresh);

struct Outcome {
  int tables = 0, figures = 0;
  std::vector<std::string> warnings;
};

// Writes index.html, chapter.tex, macros.tex, and the folders of their parts. Without `gnuplot`, the figures
// get only their scripts and data, and a warning says what to install. Rejects a folder in which it would
// replace the user's own work.
Outcome write_report(const std::vector<measure::Results>& all, const std::filesystem::path& folder,
                     const std::string& gnuplot = "gnuplot");

}  // namespace torus::report
