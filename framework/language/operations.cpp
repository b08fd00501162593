#include "language/operations.hpp"

#include <iterator>

namespace torus {

std::string_view name_of(Op op) {
  // clang-format off
  static constexpr std::string_view names[] = {
      "number", "x", "y", "z", "id", "round", "copy", "field", "loaded", "uniform", "normal",
      "neighbour", "sum", "minimum", "maximum", "count",
      "whole_modulo", "whole_bit",
      "select", "negate", "logical_not", "add", "subtract", "multiply", "divide", "modulo",
      "less", "less_equal", "greater", "greater_equal", "equal", "not_equal", "logical_and", "logical_or",
      "abs", "sign", "floor", "ceil", "trunc", "nearest", "frac", "sqrt", "min", "max", "fma", "bit", "bin",
      "exp", "log", "log2", "log10", "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh",
      "pow", "hypot"};
  // clang-format on
  static_assert(std::size(names) == static_cast<std::size_t>(Op::hypot) + 1);
  return names[static_cast<int>(op)];
}

}  // namespace torus
