// The scale under a heat map: a bar of its colours, and the values at the bar's ends.
#pragma once

#include <cstdint>
#include <optional>

#include "formats/heat_map.hpp"

namespace torus {

// The palette is full, so a map with a legend gives up this shade to the lettering.
constexpr std::uint8_t ink_shade = 1;

// The rows that a legend adds to a map of that width. None, if its figures would not fit.
std::int64_t legend_height(std::int64_t width);

void add_legend(HeatMap& map, const std::optional<ValueRange>& range);

// The legend alone, to go under a picture of that width, which then keeps all its shades. Its upper half is
// the same for any range. It has no rows where the picture is too narrow for figures, or wider than any
// screen.
Image scale_picture(std::int64_t width, const ValueRange& range);

}  // namespace torus
