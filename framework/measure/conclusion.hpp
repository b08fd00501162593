// From the evidence on a point to its row of summary.csv.
#pragma once

#include <string>

#include "measure/results.hpp"
#include "measure/subject.hpp"

namespace torus::measure {

// What a round's time is broken down into; each has the column NAME_ns.
inline const std::vector<std::string> breakdown_parts{"compute", "waiting", "transport", "summary",
                                                      "remainder"};

PointResult conclude(const Subject& subject, const Evidence& evidence, const std::string& stopped_by);

}  // namespace torus::measure
