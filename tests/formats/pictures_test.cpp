#include <gif_lib.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "core/checksum.hpp"
#include "core/files.hpp"
#include "fields.hpp"
#include "formats/animation.hpp"
#include "formats/field_files.hpp"
#include "formats/legend.hpp"
#include "formats/png.hpp"
#include "formats/terminal.hpp"
#include "support/catch.hpp"

using namespace torus;
using namespace torus::test;

namespace {

using Shades = std::vector<std::uint8_t>;

// CIE L*, which is not the colour space that the palette was made in.
double perceived_lightness(Colour colour) {
  const auto linear = [](double byte) {
    return byte <= 10 ? byte / 3294.6 : std::pow((byte / 255 + 0.055) / 1.055, 2.4);
  };
  return 116 * std::cbrt(0.2126 * linear(colour.red) + 0.7152 * linear(colour.green) +
                         0.0722 * linear(colour.blue)) -
         16;
}

void put_big_endian(std::string& bytes, std::size_t at, std::uint32_t value) {
  for (std::size_t i = 0; i < 4; ++i) bytes[at + i] = static_cast<char>(value >> (24 - 8 * i));
}

std::vector<Shades> frames_of(const std::filesystem::path& path) {
  GifFileType* gif = DGifOpenFileName(path.c_str(), nullptr);
  REQUIRE(gif != nullptr);
  CHECK(DGifSlurp(gif) == GIF_OK);
  std::vector<Shades> frames(gif->ImageCount);
  for (int i = 0; i < gif->ImageCount; ++i)
    std::copy_n(gif->SavedImages[i].RasterBits, gif->SWidth * gif->SHeight, std::back_inserter(frames[i]));
  DGifCloseFile(gif, nullptr);
  return frames;
}

// What a viewer shows at that pixel, in each frame.
std::vector<Colour> colours_at(const std::filesystem::path& path, std::size_t pixel) {
  GifFileType* gif = DGifOpenFileName(path.c_str(), nullptr);
  REQUIRE(gif != nullptr);
  CHECK(DGifSlurp(gif) == GIF_OK);
  std::vector<Colour> colours;
  for (const SavedImage& frame : std::span(gif->SavedImages, gif->ImageCount)) {
    const GifColorType colour = frame.ImageDesc.ColorMap->Colors[frame.RasterBits[pixel]];
    colours.push_back({colour.Red, colour.Green, colour.Blue});
  }
  DGifCloseFile(gif, nullptr);
  return colours;
}

}  // namespace

TEST_CASE("the colour map grows lighter in even steps") {
  const auto lightness = [](int shade) { return perceived_lightness(palette()[shade]); };
  const double step = (lightness(brightest_shade) - lightness(0)) / 11;
  CHECK(step > 6);
  for (int shade = 0; shade < brightest_shade; shade += 23)
    CHECK(lightness(shade + 23) - lightness(shade) == Approx(step).epsilon(0.15));
}

TEST_CASE("a heat map spans the finite values and marks the others") {
  const Field field{{{4, 1, 1}, 1}, 1, Precision::f64, {-1.7e308, 0, 1.7e308, HUGE_VAL}};
  CHECK(heat_map(field).shades == Shades{0, 127, brightest_shade, nonfinite_shade});
  const Field pair = counting_field({{2, 1, 1}, 1});
  CHECK(heat_map(pair, ValueRange{0, 253}).shades == Shades{1, 2});
}

TEST_CASE("layers and copies are tiles of one sheet") {
  const HeatMap map = heat_map(counting_field({{1, 1, 3}, 3}), ValueRange{0, 253});
  CHECK(map.width == 3);
  CHECK(map.shades == Shades{1, gap_shade, 2, gap_shade, gap_shade, gap_shade, 3, gap_shade, gap_shade});
  CHECK(heat_map_size({{10, 10, 1}, 2}, 4) == Vec{21, 21, 1});
}

TEST_CASE("a PNG is loaded as brightness from 0 to 1") {
  const TemporaryFolder folder;
  write_png(folder / "a.PNG", {2, 2, {{0, 0, 0}, {255, 255, 255}, {51, 51, 51}, {0, 255, 0}}});
  CHECK(std::get<Array>(load_field(folder / "a.PNG").content).values == Values{0, 1, 0.2, 0.7152});
  // Each holds black, a fifth and white above the same reversed.
  for (const std::string name : {"grey_16_interlaced", "palette_transparent"}) {
    const Array array = parse_png(read_file("tests/data/" + name + ".png"), name);
    CHECK(array.shape == Shape{2, 3});
    CHECK(array.values == Values{0, 0.2, 1, 1, 0.2, 0});
  }
}

TEST_CASE("a drawing on a transparent PNG is not lost") {
  // All is black, and only the diagonal of its 2x2 pixels is opaque.
  const std::string bytes = read_file("tests/data/black_on_transparent.png");
  CHECK(parse_png(bytes, "a.png").values == Values{0, 1, 1, 0});
  CHECK_THAT(parse_png(bytes, "a.png").remarks.at(0), has_text("transparent pixels as white"));
  CHECK(parse_png(bytes, "a.png", {.part = "alpha"}).values == Values{1, 0, 0, 1});
  CHECK_THAT(parse_png(read_file("tests/data/palette_transparent.png"), "my a.png").remarks.at(1),
             has_text("'my a.png:alpha'"));
}

TEST_CASE("a heat map loads as the values that it shows") {
  const TemporaryFolder folder;
  const auto loaded = [&] { return std::get<Array>(load_field(folder / "a.png").content); };
  const Field field{{{3, 1, 1}, 1}, 1, Precision::f64, {-1.5, 0, 2}};
  save_field(folder / "a.png", field);
  CHECK(loaded().values.front() == -1.5);
  CHECK(loaded().values[1] == Approx(0).margin(3.5 / brightest_shade));
  CHECK(loaded().values.back() == 2);

  write_png(folder / "a.png", coloured(heat_map({{{2, 1, 1}, 1}, 1, Precision::f64, {1, 0}})));
  CHECK(loaded().values == Values{1, 0});
  CHECK_THAT(loaded().remarks.at(0), has_text("does not say its scale"));
  save_field(folder / "a.png", counting_field({{2, 2, 2}, 3}));
  CHECK_THAT(loaded().remarks.at(0), has_text("only the brightness"));
}

TEST_CASE("a saved heat map has its scale below it, which is no part of its values") {
  const TemporaryFolder folder;
  const std::int64_t width = GENERATE(64, 1500);
  const Field field = counting_field({{width, 3, 1}, 2});
  save_field(folder / "a.png", field);
  const std::string bytes = read_file(folder / "a.png");
  CHECK(static_cast<unsigned char>(bytes.at(23)) ==
        3 + legend_height(std::min<std::int64_t>(width, 1024)));  // its height
  const Array array = parse_png(bytes, "a.png");
  REQUIRE(array.shape == Shape{3, width});
  const double half_a_step = (field.values.back() - field.values.front()) / brightest_shade * 0.501;
  CHECK(std::ranges::equal(array.values, field.values,
                           [&](double a, double b) { return std::abs(a - b) <= half_a_step; }));
  CHECK(parse_png(bytes, "a.png", {.part = "brightness"}).shape == array.shape);
}

TEST_CASE("the frames of a field that grows show the growth, and their scale") {
  const TemporaryFolder folder;
  constexpr int width = 100;
  Field field{{{width, 1, 1}, 1}, 1, Precision::f64, Values(width)};
  Animation animation(folder / "a.gif");
  for (const int height : {10, 100, 253}) {
    field.values[0] = height;
    animation.add_frame(height, field);
    animation.publish();
  }
  animation.close();
  CHECK(colours_at(folder / "a.gif", 0) == std::vector{palette()[10], palette()[100], palette()[253]});
  CHECK_THAT(animation.scale_note(), has_text("from 0 (dark violet) to 253"));

  const std::vector<Shades> frames = frames_of(folder / "a.gif");
  std::string figures;
  for (int y = 7; y < 12; ++y, figures += '\n')
    for (int x = width - 12; x < width; ++x)
      figures += frames.back().at(y * width + x) == ink_shade ? '#' : ' ';
  CHECK(figures ==
        "### ### ### \n"
        "  # #     # \n"
        "### ### ### \n"
        "#     #   # \n"
        "### ### ### \n");
}

TEST_CASE("a legend holds the longest figures at every width") {
  for (const std::int64_t width : {64, 127, 128, 256, 300}) {
    HeatMap map{width, 1, Shades(width)};
    add_legend(map, ValueRange{-1.234567e-300, -1.234567e-301});
    CHECK(std::ssize(map.shades) == width * (1 + legend_height(width)));
    for (std::int64_t y = 0; y < map.height; ++y) CHECK(map.shades[y * width + width / 2] != ink_shade);
  }
}

TEST_CASE("a PNG header is never trusted") {
  std::string bytes = read_file("tests/data/palette_transparent.png");
  for (std::size_t length = 0; length < bytes.size(); ++length)
    REQUIRE_THROWS_WITH(parse_png(bytes.substr(0, length), "a.png"), has_text("a.png is"));
  put_big_endian(bytes, 16, 100'000);
  put_big_endian(bytes, 20, 100'000);
  put_big_endian(bytes, 29, checksum(bytes.substr(12, 17)));
  CHECK_THROWS_WITH(parse_png(bytes, "a.png"), has_text("claims 100000x100000 pixels"));
}

TEST_CASE("an animation keeps its frames on one scale, and appears only when whole") {
  const TemporaryFolder folder;
  Field field{{{2, 1, 1}, 1}, 1, Precision::f64, {0, 253}};
  Animation animation(folder / "a.gif");
  animation.add_frame(0, field);
  field.values = {10, 20};
  animation.add_frame(1, field);
  CHECK_FALSE(std::filesystem::exists(folder / "a.gif"));
  animation.publish();
  CHECK(frames_of(folder / "a.gif") == std::vector<Shades>{{0, 253}, {10, 20}});
  animation.add_frame(2, field);
  animation.close();
  CHECK(frames_of(folder / "a.gif") == std::vector<Shades>{{0, 253}, {10, 20}, {10, 20}});
}

TEST_CASE("an animation goes on from a round of its file, on the scale that it had there") {
  const TemporaryFolder folder;
  // It has rounds 0, 5 and 10. What follows its ending is as a kill would leave it.
  write_file(folder / "a.gif", read_file("tests/data/rounds.gif") + "\xFEtorus rou");
  const Field field{{{2, 1, 1}, 1}, 1, Precision::f64, {30, 40}};
  Animation animation(folder / "a.gif");
  animation.keep_frames_up_to(5, 10, field.size, 1);
  animation.add_frame(5, field);
  animation.add_frame(6, field);
  animation.close();
  CHECK(frames_of(folder / "a.gif") == std::vector<Shades>{{0, 253}, {5, 248}, {30, 40}});
}

TEST_CASE("an animation that cannot be continued is rejected") {
  const TemporaryFolder folder;
  const auto continued = [&](const std::string& bytes, std::uint64_t last_round, std::int64_t width) {
    write_file(folder / "a.gif", bytes);
    Animation(folder / "a.gif").keep_frames_up_to(5, last_round, {{width, 1, 1}, 1}, 1);
  };
  std::string bytes = read_file("tests/data/rounds.gif");
  CHECK_THROWS_WITH(continued(bytes, 9, 2), has_text("a frame of round 10, past this run's end"));
  CHECK_THROWS_WITH(continued(bytes, 10, 3), has_text("other frames"));
  for (std::size_t length = 1; length < bytes.size(); ++length)
    REQUIRE_THROWS_WITH(continued(bytes.substr(0, length), 10, 2), has_text("a.gif is"));
  bytes.replace(bytes.find("torus"), 5, "other");
  CHECK_THROWS_WITH(continued(bytes, 10, 2), has_text("other frames"));
}

TEST_CASE("a terminal picture is plain without colour") {
  const Field field{{{3, 2, 1}, 2}, 1, Precision::f64, {0, 1, 0, 1, 0, std::nan("")}};
  CHECK(terminal_picture(field, {}) == "  @@  \n@@  ??\n0 [ .:-=+*#%@] 1\n");
  CHECK_THAT(terminal_picture(field, {.colour = true}), has_text("▀") && has_text("\x1b[38;2;255;0;0m"));
}

TEST_CASE("a large field is scaled to the terminal without losing a lone node") {
  Field field{{{400, 100, 1}, 2}, 1, Precision::f64, Values(40'000)};
  field.values[20'123] = 1;
  const std::string picture = terminal_picture(field, {.columns = 40, .rows = 24});
  CHECK(picture.find('\n') == 40);
  CHECK(std::count(picture.begin(), picture.end(), '\n') == 6);
  CHECK(picture.find('.') < std::size_t{5} * 41);
}
