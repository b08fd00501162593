// NumPy's .npy files.
#pragma once

#include <string_view>

#include "core/field.hpp"
#include "formats/field_data.hpp"

namespace torus {

// Booleans, integers and floats of either byte order, in C or Fortran order.
Array parse_npy(std::string_view bytes, std::string_view name);

// With the shape ([copies,] [depth,] [height,] width), in the field's precision.
void write_npy(const Field& field, const ByteSink& sink);

}  // namespace torus
