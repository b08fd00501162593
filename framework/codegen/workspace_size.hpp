// What a kernel will take from its Workspace, added up before it is compiled.
#pragma once

#include <cstdint>

#include "codegen/kernel_spec.hpp"

namespace torus {

struct WorkspaceSize {
  std::int64_t shared = 0, global = 0;  // bytes: for each block, and for all
};

// It may count too much; were it too little, the kernel would report so. The spec must have its stencils.
WorkspaceSize workspace_size(const KernelSpec& spec);

}  // namespace torus
