// Hands an engine's buffers to a plain kernel, which takes each array as a parameter of its own.
#pragma once

#include "backends/compiled/memory.hpp"
#include "codegen/plain/kernel.hpp"
#include "kernels/common/arguments.cuh"

namespace torus {

class PlainLaunches {
 public:
  PlainLaunches(FieldMemory& memory, plain::Source source);

  // Launches each of the kernels once. They update the state in args.in.
  void run(Kernel& kernel, kernel::Arguments args) const;

 private:
  plain::Source source_;
  const FieldMemory& memory_;
  std::vector<Buffer> scratch_;  // by parameter
};

}  // namespace torus
