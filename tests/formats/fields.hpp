#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

#include "core/field.hpp"

namespace torus::test {

using Values = std::vector<double>;
using Shape = std::vector<std::int64_t>;

// Holds 1, 2, 3, ...
inline Field counting_field(const Size& size, std::int64_t copies = 1, Precision precision = Precision::f64) {
  Field field{size, copies, precision, Values(size.volume() * copies)};
  std::iota(field.values.begin(), field.values.end(), 1);
  return field;
}

}  // namespace torus::test
