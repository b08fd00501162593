// Ctrl-C sets a flag, and long work looks at it between steps.
#pragma once

namespace torus {

// For programs only: a library leaves its host's signals alone.
void catch_interrupts();

bool interrupted();
void throw_if_interrupted();

}  // namespace torus
