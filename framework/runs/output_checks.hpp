// What is wrong with the outputs is said before the run, not after it.
#pragma once

#include <string>
#include <vector>

#include "runs/results.hpp"
#include "runs/run_state.hpp"

namespace torus {

// Rejects paths that cannot be written, and options that do not go together.
void require_sound(const Outputs& outputs, const RunState& run);

// Whether the run has more to write than one stream, and so must go on if a pipe loses its reader.
bool outlasts_a_closed_pipe(const Outputs& outputs);

// Rejects a path that names one of the files that a request reads.
void require_not_an_input(const std::string& path, const std::vector<std::string>& inputs);

}  // namespace torus
