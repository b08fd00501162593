// From the evidence on a point to its row of summary.csv.
#pragma once

#include <string>

#include "measure/results.hpp"
#include "measure/subject.hpp"

namespace torus::measure {

PointResult conclude(const Subject& subject, const Evidence& evidence, const std::string& stopped_by);

}  // namespace torus::measure
