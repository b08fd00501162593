// Tables and figures from stored measurements alone. The same measurements give the same bytes.
#pragma once

#include "measure/store/results.hpp"
#include "report/document.hpp"

namespace torus::report {

// The platform, a section for each experiment, and the cost model. Its charts are not drawn yet.
Document compose(const std::vector<measure::Results>& all, std::vector<std::string>& warnings);

struct Outcome {
  int tables = 0, figures = 0;
  std::vector<std::string> warnings;
};

// Writes index.html, chapter.tex, macros.tex, tables/ and figures/. Without `gnuplot`, the figures get only
// their scripts and data, and a warning says what to install.
Outcome write_report(const std::vector<measure::Results>& all, const std::filesystem::path& folder,
                     const std::string& gnuplot = "gnuplot");

}  // namespace torus::report
