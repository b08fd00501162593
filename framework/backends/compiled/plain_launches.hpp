// Hands an engine's buffers to a plain kernel, which takes each array as a parameter of its own.
#pragma once

#include "backends/compiled/memory.hpp"
#include "codegen/plain/kernel.hpp"

namespace torus {

class PlainLaunches {
 public:
  PlainLaunches(FieldMemory& memory, plain::Source source);

  const plain::Source& source() const { return source_; }

  // Launches each of the kernels once. They update the state in args.in.
  void run(Kernel& kernel, kernel::Arguments args) const;

 private:
  plain::Source source_;
  std::int64_t field_bytes_;
  std::vector<Buffer> scratch_;  // by parameter
};

}  // namespace torus
