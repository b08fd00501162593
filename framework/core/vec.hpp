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

// Numbers the places of a box, x first, as `id` does the nodes of a torus.
constexpr std::int64_t index_in(Vec box, Vec place) { return place.x + box.x * (place.y + box.y * place.z); }
constexpr Vec place_in(Vec box, std::int64_t index) {
  return {index % box.x, index / box.x % box.y, index / (box.x * box.y)};
}

std::string to_string(const Size& size);  // "100x100"

}  // namespace torus
