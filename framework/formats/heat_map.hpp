// A field as a picture. Copies, and the layers of a 3-D torus, are laid out as a sheet of tiles.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/field.hpp"
#include "formats/image.hpp"

namespace torus {

struct ValueRange {
  double low = 0, high = 0;
};

// Of the finite values; nothing if there is none.
std::optional<ValueRange> finite_range(const Field& field);

// A shade is an index into palette(). Those of values run from dark violet to light yellow, in steps of equal
// perceived lightness, so a picture also reads in grey.
constexpr std::uint8_t brightest_shade = 253, gap_shade = 254, nonfinite_shade = 255;
const std::array<Colour, 256>& palette();

struct HeatMap {
  std::int64_t width = 0, height = 0;
  std::vector<std::uint8_t> shades;  // row after row, from the top
};

Vec heat_map_size(const Size& size, std::int64_t copies);

// `ends` are the values at the colour map's ends; otherwise the field's extremes are.
HeatMap heat_map(const Field& field, const std::optional<ValueRange>& ends = std::nullopt);
Image coloured(const HeatMap& map);

}  // namespace torus
