#pragma once

#include <string>

#include "devices/machine.hpp"
#include "measure/study.hpp"

namespace torus::measure {

// The study's points, and a rough estimate of its time on this machine. Checks the models, and runs nothing.
std::string forecast(const Study& study, const Machine& machine);

}  // namespace torus::measure
