// What stands above a plain kernel: the sizes, and the functions by which values travel and are totalled.
#pragma once

#include <string>

#include "codegen/kernel_spec.hpp"

namespace torus::plain {

std::string introduction(const KernelSpec& spec);
std::string includes(const KernelSpec& spec);
std::string definitions(const KernelSpec& spec);

// The type that keeps a summary's total, as those definitions name it.
const char* total_type(const Value& summary);

}  // namespace torus::plain
