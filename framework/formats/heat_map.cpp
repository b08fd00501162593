#include "formats/heat_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/memory.hpp"
#include "formats/numbers.hpp"

namespace torus {
namespace {

std::uint8_t srgb_byte(double linear) {
  linear = std::clamp(linear, 0.0, 1.0);
  const double encoded = linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
  return static_cast<std::uint8_t>(std::lround(255 * encoded));
}

// Björn Ottosson's Oklab is a colour space in which equal distances look equal.
Colour from_oklab(double lightness, double chroma, double hue_degrees) {
  const double hue = hue_degrees * std::numbers::pi / 180;
  const double a = chroma * std::cos(hue), b = chroma * std::sin(hue);
  const double l = std::pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
  const double m = std::pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
  const double s = std::pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
  return {srgb_byte(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
          srgb_byte(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
          srgb_byte(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s)};
}

Palette make_palette() {
  Palette colours;
  for (int shade = 0; shade <= brightest_shade; ++shade) {
    const double t = shade / double{brightest_shade};
    // The chroma dips in the blues and greens, where a screen can show the least.
    const double chroma = 0.085 + 0.24 * (t - 0.4) * (t - 0.4);
    colours[shade] = from_oklab(0.25 + 0.68 * t, chroma, 310 - 205 * t);
    // Two shades that round to one colour would load back as one value.
    if (shade > 0 && colours[shade] == colours[shade - 1]) ++colours[shade - 1].blue;
  }
  colours[gap_shade] = {255, 255, 255};
  colours[nonfinite_shade] = {255, 0, 0};
  return colours;
}

// Tiles in rows and columns, a pixel apart, as near to a square as they come.
struct Sheet {
  std::int64_t tile_width, tile_height, columns, rows;

  Sheet(const Size& size, std::int64_t copies) : tile_width(size.sides.x), tile_height(size.sides.y) {
    const std::int64_t tiles = size.sides.z * copies;
    const double ideal =
        std::sqrt(static_cast<double>(tiles * size.sides.y) / static_cast<double>(size.sides.x));
    columns = std::clamp<std::int64_t>(std::llround(std::ceil(ideal)), 1, tiles);
    rows = (tiles + columns - 1) / columns;
  }

  Vec pixels() const { return {columns * (tile_width + 1) - 1, rows * (tile_height + 1) - 1, 1}; }
  Vec corner(std::int64_t tile) const {
    return {tile % columns * (tile_width + 1), tile / columns * (tile_height + 1)};
  }
};

}  // namespace

double ValueRange::value_of(std::uint8_t shade) const {
  return std::lerp(low, high, shade / double{brightest_shade});
}

std::uint8_t ValueRange::shade_of(double value) const {
  if (!std::isfinite(value)) return nonfinite_shade;
  if (value <= low) return 0;
  if (value >= high) return brightest_shade;
  // The span between two large doubles may not be a double.
  const double scale = std::isfinite(high - low) ? 1 : 0.5;
  const double share = (value * scale - low * scale) / (high * scale - low * scale);
  return static_cast<std::uint8_t>(std::lround(share * brightest_shade));
}

std::string range_text(const ValueRange& range) {
  return fmt::format("from {} to {}", range.low, range.high);
}

std::optional<ValueRange> parse_range(std::string_view text) {
  constexpr std::string_view from = "from ", to = " to ";
  const std::size_t middle = text.find(to, from.size());
  if (!text.starts_with(from) || middle == std::string_view::npos) return std::nullopt;
  const auto low = parse_number(text.substr(from.size(), middle - from.size()));
  const auto high = parse_number(text.substr(middle + to.size()));
  if (!low || !high || !std::isfinite(*low) || !std::isfinite(*high)) return std::nullopt;
  return ValueRange{*low, *high};
}

std::optional<ValueRange> finite_range(const Field& field) {
  ValueRange range{HUGE_VAL, -HUGE_VAL};
  for (const double value : field.values)
    if (std::isfinite(value)) range = {std::min(range.low, value), std::max(range.high, value)};
  if (range.low > range.high) return std::nullopt;
  return range;
}

const Palette& palette() {
  static const Palette colours = make_palette();
  return colours;
}

Vec heat_map_size(const Size& size, std::int64_t copies) { return Sheet(size, copies).pixels(); }

HeatMap heat_map(const Field& field, const std::optional<ValueRange>& ends) {
  const ValueRange range = ends ? *ends : finite_range(field).value_or(ValueRange{});
  const Sheet sheet(field.size, field.copies);
  const Vec pixels = sheet.pixels(), sides = field.size.sides;
  require_memory(pixels.volume(), fmt::format("a heat map of {}x{} pixels", pixels.x, pixels.y));
  HeatMap map{pixels.x, pixels.y, std::vector<std::uint8_t>(pixels.volume(), gap_shade)};
  for (std::int64_t tile = 0; tile < sides.z * field.copies; ++tile) {
    const Vec corner = sheet.corner(tile);
    for (std::int64_t y = 0; y < sheet.tile_height; ++y) {
      const double* values = &field.values[(tile * sides.y + y) * sides.x];
      std::uint8_t* shades = &map.shades[(corner.y + y) * map.width + corner.x];
      for (std::int64_t x = 0; x < sides.x; ++x) shades[x] = range.shade_of(values[x]);
    }
  }
  return map;
}

Image blank_image(std::int64_t width, std::int64_t height, Colour colour) {
  require_memory(width * height * std::int64_t{sizeof(Colour)},
                 fmt::format("a picture of {}x{} pixels", width, height));
  return {width, height, std::vector<Colour>(width * height, colour)};
}

Image coloured(const HeatMap& map) {
  Image image = blank_image(map.width, map.height);
  const auto& colours = palette();
  std::transform(map.shades.begin(), map.shades.end(), image.pixels.begin(),
                 [&](std::uint8_t shade) { return colours[shade]; });
  return image;
}

}  // namespace torus
