// Golly's run-length encoded patterns.
#pragma once

#include <string_view>

#include "formats/field_data.hpp"

namespace torus {

Pattern parse_rle(std::string_view bytes, std::string_view name);

}  // namespace torus
