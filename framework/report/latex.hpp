#pragma once

#include <string>

#include "report/document.hpp"

namespace torus::report {

// A bare booktabs tabular, so that the thesis chooses its float and caption.
std::string latex_table(const Sheet& sheet);

std::string latex_macros(const Document& document);

// A document that compiles by itself, and includes the macros, all tables and the charts that were drawn.
std::string latex_chapter(const Document& document);

}  // namespace torus::report
