// The sections that speak of a study as a whole, filled in from its manifests and rows.
#pragma once

#include "report/columns.hpp"
#include "report/document.hpp"

namespace torus::report {

// How the times were taken, and how the findings are to be read.
std::vector<Passage> method_of(const std::vector<measure::Results>& all);

Tabular platform_table(const measure::Manifest& manifest, const std::string& name);

// Only those that these measurements are open to.
Section threats_section(const std::vector<measure::Results>& all);

// The three plain kernels of that experiment's first model.
Section kernels_appendix(const measure::Manifest& manifest);

}  // namespace torus::report
