#pragma once

#include <string>

#include "codegen/kernel_spec.hpp"
#include "devices/device.hpp"

namespace torus {

// The kernel as one text: its constants, the model's phases, and every header of ours that they need.
// Its entry is `torus_kernel`.
std::string kernel_source(const KernelSpec& spec, Platform platform);

// That text, and how to launch it.
KernelCode kernel_code(const KernelSpec& spec, Platform platform);

// A text with its `#include "..."` lines replaced by the program's built-in headers, each once.
std::string with_headers(std::string_view text);

}  // namespace torus
