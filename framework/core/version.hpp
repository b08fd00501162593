#pragma once

#include <string_view>

namespace torus {

std::string_view version();
std::string_view commit();  // "unknown" for a build from outside git

}  // namespace torus
