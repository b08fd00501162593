// A field as a picture. Copies, and the layers of a 3-D torus, are laid out as a sheet of tiles.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/field.hpp"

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

struct ValueRange {
  double low = 0, high = 0;

  bool operator==(const ValueRange&) const = default;
  double value_of(std::uint8_t shade) const;  // from 0 to brightest_shade
  std::uint8_t shade_of(double value) const;
};

// "from -1.5 to 2", with every digit, as pictures carry it in their comments.
std::string range_text(const ValueRange& range);
std::optional<ValueRange> parse_range(std::string_view text);

// Of the finite values; nothing if there is none.
std::optional<ValueRange> finite_range(const Field& field);

// A shade is an index into palette(). Those of values run from dark violet to light yellow, in steps of equal
// perceived lightness, so a picture also reads in grey.
constexpr std::uint8_t brightest_shade = 253, gap_shade = 254, nonfinite_shade = 255;
using Palette = std::array<Colour, 256>;
const Palette& palette();

struct HeatMap {
  std::int64_t width = 0, height = 0;
  std::vector<std::uint8_t> shades;  // row after row, from the top
};

Vec heat_map_size(const Size& size, std::int64_t copies);

// `ends` are the values at the colour map's ends; otherwise the field's extremes are.
HeatMap heat_map(const Field& field, const std::optional<ValueRange>& ends = std::nullopt);
Image coloured(const HeatMap& map);

}  // namespace torus
