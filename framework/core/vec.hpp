#pragma once

#include <compare>
#include <cstdint>
#include <string>

namespace torus {

// A size, a position or an offset along x, y and z.
struct Vec {
  std::int64_t x = 0, y = 0, z = 0;

  std::int64_t& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
  std::int64_t operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  std::int64_t volume() const { return x * y * z; }
  auto operator<=>(const Vec&) const = default;
};

// A size as the user wrote it. `100` and `100x1` have the same nodes, but only the first is a ring.
struct Size {
  Vec sides{1, 1, 1};
  int dimensions = 1;

  std::int64_t volume() const { return sides.volume(); }
  bool operator==(const Size&) const = default;
};

// Of the node with that id.
inline Vec position_of(const Size& size, std::int64_t id) {
  return {id % size.sides.x, id / size.sides.x % size.sides.y, id / (size.sides.x * size.sides.y)};
}

std::string to_string(const Size& size);  // "100x100"

}  // namespace torus
