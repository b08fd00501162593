#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "formats/field_data.hpp"
#include "formats/heat_map.hpp"

namespace torus {

constexpr std::int64_t longest_png_side = 1'000'000;  // libpng's limit, and so that of most viewers

// Each pixel's brightness, from 0 for black to 1 for white, or with the part "alpha" its opacity. A heat map
// gives back the values that it shows.
Array parse_png(std::string_view bytes, std::string_view name, const Reading& reading = {});

void write_png(const std::filesystem::path& path, const Image& image, std::string_view comment = "");

// A pixel per node, with the scale below it and, to every digit, in its comment.
void write_heat_map_png(const std::filesystem::path& path, const Field& field);

}  // namespace torus
