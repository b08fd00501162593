#include "core/vec.hpp"

namespace torus {

std::string to_string(const Size& size) {
  std::string text = std::to_string(size.sides.x);
  for (int axis = 1; axis < size.dimensions; ++axis)
    text.append("x").append(std::to_string(size.sides[axis]));
  return text;
}

}  // namespace torus
