// A looping GIF of heat maps, in pieces: the opening, any number of frames, and the ending.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/heat_map.hpp"

namespace torus {

constexpr std::int64_t longest_gif_side = 65'535;

std::string gif_opening(const HeatMap& first);

// A frame has colours of its own, which can be changed later without touching its pixels.
struct GifFrame {
  std::string bytes;
  std::size_t colours_at = 0;
};
GifFrame gif_frame(const HeatMap& map, const Palette& colours, const std::string& comment);
std::string_view gif_colours(const Palette& colours);  // the bytes at `colours_at`

constexpr const char* gif_ending = ";";

// Where a GIF's frames lie in its bytes. Their pixels are not decoded.
struct GifOutline {
  struct Frame {
    std::string comment;
    std::size_t end = 0, colours_at = 0;  // the latter is 0 if it has no full palette of its own
  };
  std::int64_t width = 0, height = 0;
  std::vector<Frame> frames;
};

GifOutline parse_gif_outline(std::string_view bytes, std::string_view name);

}  // namespace torus
