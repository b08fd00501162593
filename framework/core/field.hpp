#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/vec.hpp"

namespace torus {

enum class Precision { f32, f64 };

constexpr const char* to_string(Precision precision) { return precision == Precision::f32 ? "f32" : "f64"; }
constexpr std::size_t bytes_of(Precision precision) { return precision == Precision::f32 ? 4 : 8; }

// One value per node, in id order, copy after copy. An f32 value is held exactly in its double.
struct Field {
  Size size;
  std::int64_t copies = 1;
  Precision precision = Precision::f64;
  std::vector<double> values;
};

}  // namespace torus
