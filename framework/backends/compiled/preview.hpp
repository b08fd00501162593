// Answers one kind of question about a round, with a kernel of its own.
#pragma once

#include "backends/compiled/launcher.hpp"
#include "plan/planner.hpp"

namespace torus {

class Preview {
 public:
  // `spec` is the layout of `plan`'s plan, and the engine's idle buffer has room for `idle_fields`.
  Preview(Device& device, FieldMemory& memory, PreviewPlan plan, KernelSpec spec, int idle_fields);

  // args.in holds the state, and args.out is the idle buffer.
  Observation run(const Program& program, kernel::Arguments args);

  const Launcher& launcher() const { return launcher_; }

 private:
  Device& device_;
  FieldMemory& memory_;
  PreviewPlan where_;
  Launcher launcher_;
  std::array<Buffer, 2> scratch_;
  Buffer saves_, figures_, bins_, surveys_;
};

}  // namespace torus
