#pragma once

#include <string>
#include <vector>

#include "measure/results.hpp"
#include "report/document.hpp"

namespace torus::report {

// The platform, a section for each experiment, and the cost model. Its charts are not drawn yet.
Document compose(const std::vector<measure::Results>& all, std::vector<std::string>& warnings);

}  // namespace torus::report
