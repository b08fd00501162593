#include "formats/png.hpp"

#include <png.h>

#include <algorithm>
#include <bitset>
#include <boost/endian/arithmetic.hpp>
#include <cmath>
#include <csetjmp>
#include <cstring>
#include <map>
#include <memory>
#include <span>

#include "core/checksum.hpp"
#include "core/fail.hpp"
#include "core/files.hpp"
#include "core/interrupt.hpp"
#include "core/memory.hpp"
#include "core/text.hpp"
#include "formats/legend.hpp"

namespace torus {
namespace {

// libpng's simplified reader would apply gamma, and data must come through as they were stored.
class PngDecoder : boost::noncopyable {
 public:
  PngDecoder(std::string_view bytes, std::string_view name) : rest_(bytes), name_(name) {
    png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, png_const_charp) {});
    if (png_ == nullptr) throw std::bad_alloc();
    info_ = png_create_info_struct(png_);
    png_set_read_fn(png_, this, on_read);
  }
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  // libpng reports errors by longjmp, so `step` may own nothing that needs a destructor.
  template <class Step>
  void call(const Step& step) {
    if (setjmp(png_jmpbuf(png_)) != 0) reject("{} is cut short or damaged: {}", name_, excerpt(problem_));
    step(png_, info_);
  }

 private:
  static void on_error(png_structp png, png_const_charp message) {
    static_cast<PngDecoder*>(png_get_error_ptr(png))->problem_ = message;
    png_longjmp(png, 1);
  }

  static void on_read(png_structp png, png_bytep into, std::size_t length) {
    std::string_view& rest = static_cast<PngDecoder*>(png_get_io_ptr(png))->rest_;
    if (length > rest.size()) png_error(png, "it ends before the picture does");
    std::memcpy(into, rest.data(), length);
    rest.remove_prefix(length);
  }

  std::string_view rest_, name_;
  std::string problem_;
  png_structp png_ = nullptr;
  png_infop info_ = nullptr;
};

struct WidePixel {
  boost::endian::big_uint16_t red, green, blue, alpha;

  // Whole weights (those of ITU-R BT.709) give a grey pixel the same value in a grey and in a colour file.
  double brightness() const { return (2126.0 * red + 7152.0 * green + 722.0 * blue) / (10000.0 * 65535); }
  double opacity() const { return alpha / 65535.0; }
};

struct Picture {
  std::int64_t width = 0, height = 0;
  std::unique_ptr<WidePixel[]> storage;  // left unwritten, so that a damaged file takes little memory
  std::optional<ValueRange> scale;

  std::span<WidePixel> pixels() const { return {storage.get(), static_cast<std::size_t>(width * height)}; }

  template <class Value>
  Array to_array(const Value& value_of, std::string remark) const {
    Array array{.shape = {height, width},
                .values = std::vector<double>(pixels().size()),
                .remarks = {std::move(remark)}};
    std::transform(pixels().begin(), pixels().end(), array.values.begin(), value_of);
    return array;
  }
};

constexpr std::string_view scale_comment = "torus heat map, ";

std::optional<ValueRange> scale_in_comments(PngDecoder& decoder) {
  png_textp texts = nullptr;
  int count = 0;
  decoder.call([&](png_structp png, png_infop info) { count = png_get_text(png, info, &texts, nullptr); });
  for (const png_text& text : std::span(texts, count))
    if (const std::string_view comment = text.text; comment.starts_with(scale_comment))
      return parse_range(comment.substr(scale_comment.size()));
  return std::nullopt;
}

Picture decode_png(std::string_view bytes, std::string_view name) {
  if (!bytes.starts_with("\x89PNG")) reject("{} is not a PNG picture; convert it to one", name);
  PngDecoder decoder(bytes, name);
  std::int64_t width = 0, height = 0, stored_bytes = 0, passes = 0;
  decoder.call([&](png_structp png, png_infop info) {
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);  // profiles may be large
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, reinterpret_cast<png_const_bytep>("tEXt"),
                                1);
    png_read_info(png, info);
    width = png_get_image_width(png, info);
    height = png_get_image_height(png, info);
    stored_bytes = height * static_cast<std::int64_t>(png_get_rowbytes(png, info));
    png_set_expand_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
    passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
  });
  constexpr std::int64_t best_compression = 1032;  // of deflate
  if (stored_bytes > best_compression * std::ssize(bytes))
    reject("{} is cut short or damaged: its header claims {}x{} pixels, more than its {} can hold", name,
           width, height, format_bytes(std::ssize(bytes)));

  require_memory(width * height * std::int64_t{sizeof(WidePixel) + sizeof(double)},
                 fmt::format("reading {}", name));
  auto pixels = std::make_unique_for_overwrite<WidePixel[]>(width * height);
  for (std::int64_t i = 0; i < passes * height; ++i) {
    throw_if_interrupted();
    auto* row = reinterpret_cast<png_bytep>(&pixels[i % height * width]);
    decoder.call([&](png_structp png, png_infop) { png_read_row(png, row, nullptr); });
  }
  decoder.call([](png_structp png, png_infop) { png_read_end(png, nullptr); });
  return {width, height, std::move(pixels), scale_in_comments(decoder)};
}

constexpr int widened = 257;  // 0xAB becomes 0xABAB

// A scale under a heat map is no data. It is known by its bar, since an editor may drop the comments.
void crop_scale(Picture& picture) {
  const Image scale = scale_picture(picture.width, {});
  const std::int64_t top = picture.height - scale.height;
  const auto above_figures = std::span(scale.pixels).first(scale.height / 2 * scale.width);
  const auto is_alike = [](Colour drawn, const WidePixel& pixel) {
    return pixel.red == drawn.red * widened && pixel.green == drawn.green * widened &&
           pixel.blue == drawn.blue * widened;
  };
  if (top > 0 && std::equal(above_figures.begin(), above_figures.end(),
                            picture.pixels().begin() + top * picture.width, is_alike))
    picture.height = top;
}

// Nothing unless every pixel has a colour of the palette, and some have its darkest, as in every heat map.
std::optional<Array> heat_map_values(const Picture& picture) {
  std::map<std::array<int, 4>, std::uint8_t> shades;
  for (int shade = 0; shade <= nonfinite_shade; ++shade) {
    const Colour colour = palette()[shade];
    shades[{colour.red * widened, colour.green * widened, colour.blue * widened, 0xFFFF}] = shade;
  }
  const auto find = [&](const WidePixel& p) { return shades.find({p.red, p.green, p.blue, p.alpha}); };
  std::bitset<256> used;
  for (const WidePixel& pixel : picture.pixels()) {
    const auto found = find(pixel);
    if (found == shades.end()) return std::nullopt;
    used.set(found->second);
  }
  if (!used[0]) return std::nullopt;
  if (used[gap_shade] || used[nonfinite_shade])
    return picture.to_array(
        std::mem_fn(&WidePixel::brightness),
        "only the brightness of a heat map that has tiles or red marks (.npy keeps the values)");
  const ValueRange scale = picture.scale.value_or(ValueRange{0, 1});
  return picture.to_array(
      [&](const WidePixel& pixel) { return scale.value_of(find(pixel)->second); },
      fmt::format("a heat map{}, read {} in {} steps (.npy keeps the values exactly)",
                  picture.scale ? "" : " that does not say its scale", range_text(scale), brightest_shade));
}

// Such a drawing lies only in the opacity. It is read as it shows on a background that sets it off.
std::optional<Array> drawing_in_one_colour(const Picture& picture) {
  const std::span<WidePixel> pixels = picture.pixels();
  const double ink = pixels[0].brightness(), paper = ink < 0.5 ? 1 : 0;
  if (std::any_of(pixels.begin(), pixels.end(), [&](const WidePixel& p) { return p.brightness() != ink; }) ||
      std::all_of(pixels.begin(), pixels.end(),
                  [&](const WidePixel& p) { return p.alpha == pixels[0].alpha; }))
    return std::nullopt;
  return picture.to_array(
      [&](const WidePixel& pixel) { return std::lerp(paper, ink, pixel.opacity()); },
      fmt::format("brightness from 0 to 1, with transparent pixels as {}", paper == 1 ? "white" : "black"));
}

// libpng's simplified writer has no comments.
std::string comment_chunk(std::string_view comment) {
  const std::string body = fmt::format("tEXtComment{}{}", '\0', comment);
  const auto bytes_of_number = [](std::uint32_t number) {
    return std::string(reinterpret_cast<const char*>(boost::endian::big_uint32_t(number).data()), 4);
  };
  return bytes_of_number(static_cast<std::uint32_t>(body.size() - 4)) + body +
         bytes_of_number(checksum(body));
}

}  // namespace

Array parse_png(std::string_view bytes, std::string_view name, const Reading& reading) {
  if (!reading.part.empty())
    require_one_of(reading.part, {"brightness", "alpha"}, fmt::format("the channel of {}", name));
  Picture picture = decode_png(bytes, name);
  crop_scale(picture);
  if (reading.part == "alpha")
    return picture.to_array(std::mem_fn(&WidePixel::opacity), "opacity from 0 to 1");
  if (reading.part.empty()) {
    if (auto values = heat_map_values(picture)) return std::move(*values);
    if (auto drawing = drawing_in_one_colour(picture)) return std::move(*drawing);
  }
  Array array = picture.to_array(std::mem_fn(&WidePixel::brightness), "brightness from 0 to 1");
  if (std::any_of(picture.pixels().begin(), picture.pixels().end(),
                  [](const WidePixel& p) { return p.opacity() < 1; }))
    array.remarks.push_back(
        fmt::format("transparent pixels count with the colour stored under them ({} gives the opacity)",
                    shell_quoted(fmt::format("{}:alpha", name))));
  return array;
}

void write_png(const std::filesystem::path& path, const Image& image, std::string_view comment) {
  static_assert(sizeof(Colour) == 3, "pixels are handed over as RGB bytes");
  if (image.width > longest_png_side || image.height > longest_png_side)
    reject("cannot write {}: {}x{} pixels are past the limit of {} a side", path.string(), image.width,
           image.height, longest_png_side);
  png_image description{.version = PNG_IMAGE_VERSION,
                        .width = static_cast<png_uint_32>(image.width),
                        .height = static_cast<png_uint_32>(image.height),
                        .format = PNG_FORMAT_RGB};
  // Deflate adds under an eighth to what it cannot compress.
  png_alloc_size_t length = (3 * image.width + 1) * image.height * 9 / 8 + 4096;
  require_memory(static_cast<std::int64_t>(length), "writing " + path.string());
  const auto bytes = std::make_unique_for_overwrite<char[]>(length);
  if (png_image_write_to_memory(&description, bytes.get(), &length, 0, image.pixels.data(), 0, nullptr) == 0)
    fail("cannot write {}: {}", path.string(), description.message);
  constexpr std::size_t end_of_header = 33;  // the signature, and the chunk that must come first
  AtomicFile file(path);
  file.write({bytes.get(), end_of_header});
  if (!comment.empty()) file.write(comment_chunk(comment));
  file.write({bytes.get() + end_of_header, length - end_of_header});
  file.commit();
}

void write_heat_map_png(const std::filesystem::path& path, const Field& field) {
  const auto range = finite_range(field);
  Image image = coloured(heat_map(field, range));
  const Image scale = range ? scale_picture(image.width, *range) : Image{};
  if (image.height + scale.height <= longest_png_side) {
    require_memory(std::ssize(image.pixels) * std::int64_t{sizeof(Colour)}, "writing " + path.string());
    image.pixels.reserve(image.pixels.size() + scale.pixels.size());
    image.pixels.insert(image.pixels.end(), scale.pixels.begin(), scale.pixels.end());
    image.height += scale.height;
  }
  write_png(path, image, range ? std::string(scale_comment) + range_text(*range) : "");
}

}  // namespace torus
