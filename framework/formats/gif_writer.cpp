#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "core/fail.hpp"
#include "formats/gif.hpp"

namespace torus {
namespace {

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

    std::array<GifColorType, 256> colours{};
    std::transform(palette().begin(), palette().end(), colours.begin(), [](Colour colour) {
      return GifColorType{colour.red, colour.green, colour.blue};
    });
    const ColorMapObject table{static_cast<int>(colours.size()), 8, false, colours.data()};
    call(EGifPutScreenDesc, static_cast<int>(map.width), static_cast<int>(map.height), 8, 0, &table);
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

std::string gif_frame(const HeatMap& map, const std::string& comment) {
  constexpr int hundredths_per_frame = 8;
  const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths_per_frame, NO_TRANSPARENT_COLOR};
  std::array<GifByteType, 4> timing{};
  EGifGCBToExtension(&control, timing.data());

  GifEncoder encoder(map);
  encoder.take_bytes();
  encoder.call(EGifPutComment, comment.c_str());
  encoder.call(EGifPutExtension, GRAPHICS_EXT_FUNC_CODE, static_cast<int>(timing.size()), timing.data());
  const int width = static_cast<int>(map.width), height = static_cast<int>(map.height);
  encoder.call(EGifPutImageDesc, 0, 0, width, height, false, nullptr);
  std::vector<GifPixelType> row(width);  // giflib writes to the row that it is given
  for (std::int64_t y = 0; y < height; ++y) {
    std::copy_n(&map.shades[y * width], width, row.begin());
    encoder.call(EGifPutLine, row.data(), width);
  }
  return encoder.take_bytes();
}

}  // namespace torus
