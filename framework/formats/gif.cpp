#include "formats/gif.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <utility>

#include "core/fail.hpp"
#include "core/interrupt.hpp"

namespace torus {
namespace {

// In a file, a frame's colours are followed by one byte, and then by its pixels.
constexpr std::size_t colours_before_pixels = sizeof(Palette) + 1;

struct ColourTable {
  explicit ColourTable(const Palette& from) : colours(std::bit_cast<decltype(colours)>(from)) {}

  std::array<GifColorType, 256> colours;
  ColorMapObject table{256, 8, false, colours.data()};
};

// giflib encodes nothing before a screen with its colours, so every piece begins with one.
class GifEncoder {
 public:
  explicit GifEncoder(const HeatMap& map) {
    if (map.width > longest_gif_side || map.height > longest_gif_side)
      reject("{}x{} pixels are past a GIF's limit of {} a side", map.width, map.height, longest_gif_side);
    int error = 0;
    gif_.reset(EGifOpen(&bytes_, append_bytes, &error));
    if (!gif_) throw std::bad_alloc();
    EGifSetGifVersion(gif_.get(), true);

    const ColourTable colours(palette());
    call(EGifPutScreenDesc, static_cast<int>(map.width), static_cast<int>(map.height), 8, 0, &colours.table);
  }

  template <class Function, class... Args>
  void call(Function function, Args... args) {
    if (function(gif_.get(), args...) != GIF_OK) fail("cannot encode a GIF: {}", GifErrorString(gif_->Error));
  }

  std::string take_bytes() { return std::exchange(bytes_, {}); }

 private:
  struct Close {
    void operator()(GifFileType* gif) const { EGifCloseFile(gif, nullptr); }
  };

  // An exception may not pass through C.
  static int append_bytes(GifFileType* gif, const GifByteType* bytes, int length) noexcept try {
    static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(bytes), length);
    return length;
  } catch (const std::bad_alloc&) {
    return 0;
  }

  std::string bytes_;  // before gif_, which still writes while it closes
  std::unique_ptr<GifFileType, Close> gif_;
};

class GifWalker {
 public:
  GifWalker(std::string_view bytes, std::string_view name) : bytes_(bytes), name_(name) {
    int error = 0;
    gif_.reset(DGifOpen(this, read_bytes, &error));
    if (!gif_) reject("{} is not a GIF", name);
  }

  GifOutline outline() {
    GifOutline result{gif_->SWidth, gif_->SHeight};
    std::string comment;
    for (GifRecordType type = next_record(); type != TERMINATE_RECORD_TYPE; type = next_record()) {
      throw_if_interrupted();
      if (type == EXTENSION_RECORD_TYPE) {
        comment += comment_in_extension();
      } else {
        check(DGifGetImageDesc(gif_.get()));
        const ColorMapObject* own = gif_->Image.ColorMap;
        const std::size_t colours_at =
            own != nullptr && own->ColorCount == 256 ? position_ - colours_before_pixels : 0;
        skip_pixels();
        result.frames.push_back({std::exchange(comment, {}), position_, colours_at});
      }
    }
    return result;
  }

 private:
  struct Close {
    void operator()(GifFileType* gif) const { DGifCloseFile(gif, nullptr); }
  };

  static int read_bytes(GifFileType* gif, GifByteType* into, int length) {
    auto& walker = *static_cast<GifWalker*>(gif->UserData);
    const std::size_t count = walker.bytes_.copy(reinterpret_cast<char*>(into), length, walker.position_);
    walker.position_ += count;
    return static_cast<int>(count);
  }

  void check(int result) const {
    if (result != GIF_OK) reject("{} is cut short or damaged", name_);
  }

  GifRecordType next_record() {
    GifRecordType type = UNDEFINED_RECORD_TYPE;
    check(DGifGetRecordType(gif_.get(), &type));
    return type;
  }

  // A block's first byte is its length.
  std::string comment_in_extension() {
    std::string comment;
    int kind = 0;
    GifByteType* block = nullptr;
    check(DGifGetExtension(gif_.get(), &kind, &block));
    for (; block != nullptr; check(DGifGetExtensionNext(gif_.get(), &block)))
      if (kind == COMMENT_EXT_FUNC_CODE) comment.append(block + 1, block + 1 + block[0]);
    return comment;
  }

  void skip_pixels() {
    int code_size = 0;
    GifByteType* block = nullptr;
    check(DGifGetCode(gif_.get(), &code_size, &block));
    while (block != nullptr) check(DGifGetCodeNext(gif_.get(), &block));
  }

  std::string_view bytes_, name_;
  std::size_t position_ = 0;
  std::unique_ptr<GifFileType, Close> gif_;
};

}  // namespace

std::string gif_opening(const HeatMap& first) {
  constexpr std::string_view application = "NETSCAPE2.0";
  constexpr std::array<GifByteType, 3> loop_for_ever{1, 0, 0};
  GifEncoder encoder(first);
  encoder.call(EGifPutExtensionLeader, APPLICATION_EXT_FUNC_CODE);
  encoder.call(EGifPutExtensionBlock, static_cast<int>(application.size()), application.data());
  encoder.call(EGifPutExtensionBlock, static_cast<int>(loop_for_ever.size()), loop_for_ever.data());
  encoder.call(EGifPutExtensionTrailer);
  return encoder.take_bytes();
}

GifFrame gif_frame(const HeatMap& map, const Palette& colours, const std::string& comment) {
  constexpr int hundredths_per_frame = 8;
  const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths_per_frame, NO_TRANSPARENT_COLOR};
  std::array<GifByteType, 4> timing{};
  EGifGCBToExtension(&control, timing.data());

  GifEncoder encoder(map);
  encoder.take_bytes();
  encoder.call(EGifPutComment, comment.c_str());
  encoder.call(EGifPutExtension, GRAPHICS_EXT_FUNC_CODE, static_cast<int>(timing.size()), timing.data());
  const int width = static_cast<int>(map.width), height = static_cast<int>(map.height);
  const ColourTable own(colours);
  encoder.call(EGifPutImageDesc, 0, 0, width, height, false, &own.table);
  const std::string opening = encoder.take_bytes();
  std::vector<GifPixelType> row(width);  // giflib writes to the row that it is given
  for (std::int64_t y = 0; y < height; ++y) {
    std::copy_n(&map.shades[y * width], width, row.begin());
    encoder.call(EGifPutLine, row.data(), width);
  }
  return {opening + encoder.take_bytes(), opening.size() - colours_before_pixels};
}

std::string_view gif_colours(const Palette& colours) {
  return {reinterpret_cast<const char*>(colours.data()), sizeof colours};
}

GifOutline parse_gif_outline(std::string_view bytes, std::string_view name) {
  return GifWalker(bytes, name).outline();
}

}  // namespace torus
