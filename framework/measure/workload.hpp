// What one round of a model asks of any machine, counted from its program.
#pragma once

#include "language/program.hpp"

namespace torus::measure {

// Per node and round. Both sides of a choice are counted, and what never changes between rounds only if the
// model runs as written.
struct Workload {
  double operations = 0;       // all of them
  double slow_operations = 0;  // of those: divisions, roots, functions and random numbers
  int summaries = 0;
  int bytes = 0;  // were each carried field read and written once, and each constant one read
};

Workload workload_of(const Program& program, bool with_records, bool as_written = false);

bool carries_state(const Program& program);

}  // namespace torus::measure
