#pragma once

#include <cstdint>
#include <vector>

namespace torus {

struct Colour {
  std::uint8_t red = 0, green = 0, blue = 0;

  bool operator==(const Colour&) const = default;
};

struct Image {
  std::int64_t width = 0, height = 0;
  std::vector<Colour> pixels;  // row after row, from the top

  Colour& at(std::int64_t x, std::int64_t y) { return pixels[x + width * y]; }
  const Colour& at(std::int64_t x, std::int64_t y) const { return pixels[x + width * y]; }
};

// Refuses a size that does not fit in memory.
Image blank_image(std::int64_t width, std::int64_t height, Colour colour = {});

}  // namespace torus
