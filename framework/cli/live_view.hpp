// What a terminal shows while a run goes on.
#pragma once

#include <cstdio>

#include "api/torus.hpp"
#include "cli/command.hpp"

namespace torus::cli {

// From now on, whatever the command, a terminal is told once that a slow compilation is under way.
void announce_slow_compiles();

// Completes the run, with its progress on standard error, or with --show its picture on `for_people`.
Result complete_in_view(Run& run, Outputs outputs, const Arguments& arguments, std::FILE* for_people);

}  // namespace torus::cli
