// Tables and figures from stored measurements alone. The same measurements give the same bytes.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "measure/results.hpp"

namespace torus::report {

struct Outcome {
  int tables = 0, figures = 0;
  std::vector<std::string> warnings;
};

// Writes index.html, chapter.tex, macros.tex, tables/ and figures/. Without `gnuplot`, the figures get only
// their scripts and data, and a warning says what to install.
Outcome write_report(const std::vector<measure::Results>& all, const std::filesystem::path& folder,
                     const std::string& gnuplot = "gnuplot");

}  // namespace torus::report
