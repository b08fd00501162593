#pragma once

#include <string>

#include "layout/layout.hpp"

namespace torus {

// The definitions of Phase<0>, Phase<1> and so on: the model itself, as C++.
std::string phase_code(const Layout& layout);

}  // namespace torus
