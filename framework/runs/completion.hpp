// Taking a run to its last round, and writing what was asked for on the way.
#pragma once

#include "runs/results.hpp"
#include "runs/run_state.hpp"

namespace torus {

// Every name and path is checked before the first round. A run that fails leaves earlier files as they were,
// except for what it wrote with its checkpoints. After Ctrl-C it writes the checkpoint, and the rows and
// frames so far.
Result complete_run(RunState& run, const Outputs& outputs);

}  // namespace torus
