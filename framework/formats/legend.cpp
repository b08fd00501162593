#include "formats/legend.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "formats/lettering.hpp"

namespace torus {
namespace {

// In dots, which are several pixels in a wide picture.
constexpr std::int64_t bar_top = 1, bar_height = 4, figures_top = bar_top + bar_height + 1;
constexpr std::int64_t legend_dots = figures_top + glyph_height + 1;
constexpr std::int64_t narrowest = 64, pixels_per_dot_step = 128;  // 64 holds two figures such as -1.2e-7

std::int64_t dot_side(std::int64_t width) { return std::max<std::int64_t>(width / pixels_per_dot_step, 1); }

// As many digits as fit, with "e7" for "e+07".
std::string figure_for(double value, std::int64_t most_glyphs) {
  std::string text;
  for (int digits = 4; digits > 0 && (text.empty() || std::ssize(text) > most_glyphs); --digits) {
    text = fmt::format("{:.{}g}", value, digits);
    if (const std::size_t e = text.find('e'); e != std::string::npos)
      text = fmt::format("{}e{}", text.substr(0, e), std::stoi(text.substr(e + 1)));
  }
  return text;
}

void draw_figure(HeatMap& map, const std::string& text, Vec corner) {
  const std::int64_t dot = dot_side(map.width);
  for (const Vec place : lettering_of(text).dots)
    for (std::int64_t y = corner.y + place.y * dot; y < corner.y + (place.y + 1) * dot; ++y)
      std::fill_n(&map.shades[y * map.width + corner.x + place.x * dot], dot, ink_shade);
}

}  // namespace

std::int64_t legend_height(std::int64_t width) {
  return width < narrowest ? 0 : legend_dots * dot_side(width);
}

void add_legend(HeatMap& map, const std::optional<ValueRange>& range) {
  const std::int64_t top = map.height, dot = dot_side(map.width);
  map.height += legend_height(map.width);
  map.shades.resize(map.width * map.height, gap_shade);
  const bool is_drawn = map.height > top && range;
  for (std::int64_t y = top + bar_top * dot; is_drawn && y < top + (bar_top + bar_height) * dot; ++y)
    for (std::int64_t x = 0; x < map.width; ++x)
      map.shades[y * map.width + x] = x * brightest_shade / (map.width - 1);
  if (map.height > top) std::replace(map.shades.begin(), map.shades.end(), ink_shade, std::uint8_t{0});
  if (!is_drawn) return;

  const std::int64_t most_glyphs = (map.width / (digit_step * dot) - 1) / 2;
  const std::string high = figure_for(range->high, most_glyphs);
  draw_figure(map, figure_for(range->low, most_glyphs), {dot, top + figures_top * dot});
  draw_figure(map, high, {map.width - std::ssize(high) * digit_step * dot, top + figures_top * dot});
}

Image scale_picture(std::int64_t width, const ValueRange& range) {
  constexpr std::int64_t longest_bar = 1024, widest = 16384;
  if (width > widest) return {};
  HeatMap legend{std::min(width, longest_bar), 0};
  add_legend(legend, range);
  Image image = blank_image(width, legend.height, palette()[gap_shade]);
  for (std::int64_t y = 0; y < legend.height; ++y)
    for (std::int64_t x = 0; x < legend.width; ++x)
      image.at(x, y) = palette()[legend.shades[y * legend.width + x]];
  return image;
}

}  // namespace torus
