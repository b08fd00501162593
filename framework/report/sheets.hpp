// The tables of a report.
#pragma once

#include <string>
#include <vector>

#include "measure/results.hpp"
#include "report/document.hpp"

namespace torus::report {

// The timed points in the experiment's columns; in several sheets if one would not fit a page.
std::vector<Sheet> result_sheets(const measure::Results& results, const std::string& name);

Sheet platform_sheet(const measure::Manifest& manifest, const std::string& name);

}  // namespace torus::report
