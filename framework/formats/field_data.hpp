// What a file holds, before it is fitted to a torus.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/field.hpp"

namespace torus {

struct Array {
  std::vector<std::int64_t> shape;  // as in NumPy: x is the last axis, and varies fastest
  std::vector<double> values;
  bool from_table = false;  // so its first row or column may only number the others
};

// The live cells of a cellular automaton.
struct Pattern {
  struct Run {
    std::int64_t x = 0, y = 0, length = 0;
    int state = 0;
  };
  std::int64_t width = 0, height = 0;
  std::vector<Run> runs;
  std::optional<Size> grid;  // from a rule such as B3/S23:T72,48
};

struct FieldData {
  std::string name;  // for messages
  std::variant<Array, Pattern> content;
};

// How a field lies in an array: ([copies,] [depth,] [height,] width).
std::vector<std::int64_t> shape_of(const Size& size, std::int64_t copies);

// Takes a file's bytes piece by piece, so that a large field is never held twice.
using ByteSink = std::function<void(std::string_view)>;

}  // namespace torus
