// What a terminal shows while a run goes on.
#pragma once

#include <cstdio>

#include "api/torus.hpp"
#include "cli/command.hpp"

namespace torus::cli {

// Completes the run, with its progress on standard error, or with --show its picture on `for_people`.
Result complete_in_view(Run& run, Outputs outputs, const Arguments& arguments, std::FILE* for_people);

}  // namespace torus::cli
