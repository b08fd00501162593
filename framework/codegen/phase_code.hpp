#pragma once

#include <string>

#include "codegen/kernel_spec.hpp"

namespace torus {

// The definitions of Phase<0>, Phase<1> and so on: the model itself, as C++.
std::string phase_code(const KernelSpec& spec);

}  // namespace torus
