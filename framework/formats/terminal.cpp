#include "formats/terminal.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <string_view>

#include "core/host.hpp"
#include "formats/heat_map.hpp"

namespace torus {
namespace {

constexpr std::string_view plain_ramp = " .:-=+*#%@";
constexpr const char* default_colours = "\x1b[0m";

// The mean of a box of pixels. One value that is not finite shows, however large the box.
std::uint8_t mean_shade(const HeatMap& map, Vec from, Vec to) {
  std::int64_t sum = 0, count = 0;
  for (std::int64_t y = from.y; y < std::max(to.y, from.y + 1); ++y)
    for (std::int64_t x = from.x; x < std::max(to.x, from.x + 1); ++x) {
      const std::uint8_t shade = map.shades[y * map.width + x];
      if (shade == nonfinite_shade) return shade;
      if (shade == gap_shade) continue;
      sum += shade;
      ++count;
    }
  return count == 0 ? gap_shade : static_cast<std::uint8_t>((sum + count - 1) / count);
}

HeatMap resized(const HeatMap& map, std::int64_t width, std::int64_t height) {
  const auto source = [&](std::int64_t x, std::int64_t y) {
    return Vec{x * map.width / width, y * map.height / height};
  };
  HeatMap result{width, height, {}};
  for (std::int64_t y = 0; y < height; ++y)
    for (std::int64_t x = 0; x < width; ++x)
      result.shades.push_back(mean_shade(map, source(x, y), source(x + 1, y + 1)));
  return result;
}

// A character is a pixel wide and two high. A small map grows by a whole factor, so that nodes stay alike.
HeatMap fitted_to(const HeatMap& map, const Terminal& terminal) {
  const auto width = static_cast<double>(map.width), height = static_cast<double>(map.height);
  double scale = std::min(std::max(terminal.columns, 1) / width, 2 * std::max(terminal.rows - 3, 1) / height);
  if (scale > 1) scale = std::min(std::floor(scale), terminal.colour ? 4.0 : 2.0);
  const double row_scale = terminal.colour ? scale : scale / 2;
  return resized(map, std::max(std::llround(width * scale), 1LL),
                 std::max(std::llround(height * row_scale), 1LL));
}

std::string colour_code(int layer, Colour colour) {
  return fmt::format("\x1b[{};2;{};{};{}m", layer, colour.red, colour.green, colour.blue);
}

std::string half_blocks(const HeatMap& map) {
  std::string text;
  for (std::int64_t y = 0; y < map.height; y += 2) {
    int upper = -1, lower = -1;
    for (std::int64_t at = y * map.width; at < (y + 1) * map.width; ++at) {
      if (map.shades[at] != upper) text += foreground_code(palette()[map.shades[at]]);
      upper = map.shades[at];
      if (y + 1 < map.height) {
        if (map.shades[at + map.width] != lower)
          text += background_code(palette()[map.shades[at + map.width]]);
        lower = map.shades[at + map.width];
      }
      text += "▀";
    }
    text.append(default_colours).append("\n");
  }
  return text;
}

// Only the lowest shade is blank, so that a lone live cell is not lost.
char plain_character(std::uint8_t shade) {
  if (shade > brightest_shade) return shade == gap_shade ? ' ' : '?';
  return plain_ramp[(shade * (plain_ramp.size() - 1) + brightest_shade - 1) / brightest_shade];
}

std::string plain_characters(const HeatMap& map) {
  std::string text;
  for (std::int64_t at = 0; at < std::ssize(map.shades); ++at) {
    text += plain_character(map.shades[at]);
    if ((at + 1) % map.width == 0) text += '\n';
  }
  return text;
}

std::string legend(const std::optional<ValueRange>& range, bool colour) {
  if (!range) return "no value is finite\n";
  if (range->low == range->high) return fmt::format("{:.6g} everywhere\n", range->low);
  std::string ramp = fmt::format("[{}]", plain_ramp);
  if (colour) {
    constexpr int steps = 15;
    ramp.clear();
    for (int step = 0; step <= steps; ++step)
      ramp.append(background_code(palette()[step * brightest_shade / steps])).append(" ");
    ramp += default_colours;
  }
  return fmt::format("{:.6g} {} {:.6g}\n", range->low, ramp, range->high);
}

}  // namespace

Terminal terminal_of(std::FILE* stream) {
  Terminal terminal;
  if (::isatty(::fileno(stream)) == 0) return terminal;
  if (winsize window{};
      ::ioctl(::fileno(stream), TIOCGWINSZ, &window) == 0 && window.ws_col * window.ws_row > 0)
    terminal = {window.ws_col, window.ws_row};
  terminal.colour = environment_value("TERM") != "dumb" && environment_value("NO_COLOR").empty();
  return terminal;
}

std::string foreground_code(Colour colour) { return colour_code(38, colour); }
std::string background_code(Colour colour) { return colour_code(48, colour); }

std::string terminal_picture(const Field& field, const Terminal& terminal) {
  const auto range = finite_range(field);
  const HeatMap map = fitted_to(heat_map(field, range), terminal);
  return (terminal.colour ? half_blocks(map) : plain_characters(map)) + legend(range, terminal.colour);
}

}  // namespace torus
