#include "formats/png.hpp"

#include <png.h>

#include <boost/endian/arithmetic.hpp>
#include <csetjmp>
#include <cstring>
#include <memory>

#include "core/fail.hpp"
#include "core/files.hpp"
#include "core/interrupt.hpp"
#include "core/memory.hpp"
#include "core/text.hpp"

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

// Whole weights (those of ITU-R BT.709) give a grey pixel the same value in a grey and in a colour file.
struct WidePixel {
  boost::endian::big_uint16_t red, green, blue;

  double brightness() const { return (2126.0 * red + 7152.0 * green + 722.0 * blue) / (10000.0 * 65535); }
};

}  // namespace

Array parse_png(std::string_view bytes, std::string_view name) {
  if (!bytes.starts_with("\x89PNG")) reject("{} is not a PNG picture; convert it to one", name);
  PngDecoder decoder(bytes, name);
  std::int64_t width = 0, height = 0, stored_bytes = 0, passes = 0;
  decoder.call([&](png_structp png, png_infop info) {
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);  // text and profiles may be large
    png_read_info(png, info);
    width = png_get_image_width(png, info);
    height = png_get_image_height(png, info);
    stored_bytes = height * static_cast<std::int64_t>(png_get_rowbytes(png, info));
    png_set_expand_16(png);
    png_set_gray_to_rgb(png);
    png_set_strip_alpha(png);
    passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
  });
  constexpr std::int64_t best_compression = 1032;  // of deflate
  if (stored_bytes > best_compression * std::ssize(bytes))
    reject("{} is cut short or damaged: its header claims {}x{} pixels, more than its {} can hold", name,
           width, height, format_bytes(std::ssize(bytes)));

  require_memory(width * height * std::int64_t{sizeof(WidePixel) + sizeof(double)},
                 fmt::format("reading {}", name));
  const auto pixels = std::make_unique_for_overwrite<WidePixel[]>(width * height);
  for (std::int64_t i = 0; i < passes * height; ++i) {
    throw_if_interrupted();
    auto* row = reinterpret_cast<png_bytep>(&pixels[i % height * width]);
    decoder.call([&](png_structp png, png_infop) { png_read_row(png, row, nullptr); });
  }
  decoder.call([](png_structp png, png_infop) { png_read_end(png, nullptr); });

  Array array{.shape = {height, width}, .values = std::vector<double>(width * height)};
  for (std::int64_t i = 0; i < width * height; ++i) array.values[i] = pixels[i].brightness();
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
  const auto bytes = std::make_unique_for_overwrite<char[]>(length);
  if (png_image_write_to_memory(&description, bytes.get(), &length, 0, image.pixels.data(), 0, nullptr) == 0)
    fail("cannot write {}: {}", path.string(), description.message);
  write_file(path, {bytes.get(), length});
}

}  // namespace torus
