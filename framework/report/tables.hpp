#pragma once

#include "report/columns.hpp"
#include "report/document.hpp"

namespace torus::report {

// An experiment's timed rows, in tables of at most a page.
std::vector<Tabular> result_tables(const measure::Results& results, const std::string& name);

}  // namespace torus::report
