#include "formats/png.hpp"

#include <png.h>

#include <csetjmp>
#include <cstring>
#include <memory>

#include "core/fail.hpp"
#include "core/files.hpp"
#include "core/interrupt.hpp"
#include "core/memory.hpp"
#include "core/text.hpp"
#include "formats/binary.hpp"

namespace torus {
namespace {

// libpng's simplified reader would apply gamma, and data must come through as they were stored.
class PngDecoder {
 public:
  PngDecoder(std::string_view bytes, std::string_view name) : rest_(bytes), name_(name) {
    png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, png_const_charp) {});
    if (png_ == nullptr) throw std::bad_alloc();
    info_ = png_create_info_struct(png_);
    png_set_read_fn(png_, this, on_read);
  }
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;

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

// After expansion to grey or RGB samples of one or two bytes.
struct PngLayout {
  std::int64_t width = 0, height = 0;
  std::int64_t stored_row_bytes = 0;
  int channels = 0, sample_bytes = 0, passes = 0;

  std::int64_t pixel_bytes() const { return std::int64_t{channels} * sample_bytes; }
};

PngLayout read_png_layout(PngDecoder& decoder) {
  PngLayout layout;
  decoder.call([&](png_structp png, png_infop info) {
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr,
                                -1);  // text and profiles, however large
    png_read_info(png, info);
    layout.width = png_get_image_width(png, info);
    layout.height = png_get_image_height(png, info);
    layout.stored_row_bytes = static_cast<std::int64_t>(png_get_rowbytes(png, info));
    png_set_expand(png);
    png_set_strip_alpha(png);
    layout.passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    layout.channels = png_get_channels(png, info);
    layout.sample_bytes = png_get_bit_depth(png, info) / 8;
  });
  return layout;
}

// Whole weights (those of ITU-R BT.709) give a grey pixel the same value in a grey and in a colour file.
double brightness(std::string_view pixel, const PngLayout& layout) {
  const std::size_t length = layout.sample_bytes;
  const auto sample = [&](std::size_t channel) {
    return static_cast<double>(unsigned_from(pixel.substr(channel * length, length), true));
  };
  const double white = length == 1 ? 255 : 65535;
  if (layout.channels == 1) return sample(0) / white;
  return (2126 * sample(0) + 7152 * sample(1) + 722 * sample(2)) / (10000 * white);
}

// Left unwritten, so that only the part that gets used takes memory.
std::unique_ptr<char[]> untouched_bytes(std::size_t count) {
  return std::unique_ptr<char[]>(new char[count]);
}

}  // namespace

Array parse_png(std::string_view bytes, std::string_view name) {
  if (!bytes.starts_with("\x89PNG")) reject("{} is not a PNG picture; convert it to one", name);
  PngDecoder decoder(bytes, name);
  const PngLayout layout = read_png_layout(decoder);
  constexpr std::int64_t best_compression = 1032;  // of deflate
  if (layout.stored_row_bytes * layout.height > best_compression * std::ssize(bytes))
    reject("{} is cut short or damaged: its header claims {}x{} pixels, more than its {} can hold", name,
           layout.width, layout.height, format_bytes(std::ssize(bytes)));

  const std::int64_t count = layout.width * layout.height, step = layout.pixel_bytes();
  require_memory(count * (step + std::int64_t{sizeof(double)}), fmt::format("reading {}", name));
  const auto pixels = untouched_bytes(count * step);
  for (std::int64_t i = 0; i < layout.passes * layout.height; ++i) {
    throw_if_interrupted();
    auto* row = reinterpret_cast<png_bytep>(&pixels[i % layout.height * layout.width * step]);
    decoder.call([&](png_structp png, png_infop) { png_read_row(png, row, nullptr); });
  }
  decoder.call([](png_structp png, png_infop) { png_read_end(png, nullptr); });

  Array array{.shape = {layout.height, layout.width}};
  array.values.reserve(count);
  for (std::int64_t i = 0; i < count; ++i)
    array.values.push_back(brightness(std::string_view(&pixels[i * step], step), layout));
  return array;
}

void write_png(const std::filesystem::path& path, const Image& image) {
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
  const auto bytes = untouched_bytes(length);
  if (png_image_write_to_memory(&description, bytes.get(), &length, 0, image.pixels.data(), 0, nullptr) == 0)
    fail("cannot write {}: {}", path.string(), description.message);
  write_file(path, {bytes.get(), length});
}

}  // namespace torus
