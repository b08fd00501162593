// What kernels/common/config.cuh declares, for one layout.
#pragma once

#include <string>

#include "layout/layout.hpp"

namespace torus {

std::string number_types(const Layout& layout);
std::string config_code(const Layout& layout);

}  // namespace torus
