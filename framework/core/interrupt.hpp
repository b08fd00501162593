// Ctrl-C sets a flag, and long work looks at it between steps. Where a step cannot be cut short, as a long
// round, the program ends by itself within a second. That harms no file, since all are written whole.
#pragma once

namespace torus {

// For programs only: a library leaves its host's signals alone.
void catch_interrupts();

bool interrupted();
void throw_if_interrupted();

// While one exists, the program has something to save after Ctrl-C. It then finishes its step, however long,
// unless Ctrl-C comes again.
class WorkToSave {
 public:
  WorkToSave();
  ~WorkToSave();
  WorkToSave(const WorkToSave&) = delete;
  WorkToSave& operator=(const WorkToSave&) = delete;
};

}  // namespace torus
