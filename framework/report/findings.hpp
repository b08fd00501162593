// What an experiment shows, in sentences worked out from its rows.
#pragma once

#include "report/columns.hpp"

namespace torus::report {

// A few sentences for each [[finding]] that has rows; if none has, for what the first figure compares. They
// call two rows different only where the experiment's ranking would.
measure::Sentences findings_of(const measure::Results& results);

}  // namespace torus::report
