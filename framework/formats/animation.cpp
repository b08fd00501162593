#include "formats/animation.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <string>

#include "core/fail.hpp"
#include "core/files.hpp"

namespace torus {

// giflib writes to memory and the file is written from here, since an exception may not pass through C.
class Animation::Encoder {
 public:
  explicit Encoder(const std::filesystem::path& path) : name_(path.string()), file_(path) {
    int error = 0;
    gif_.reset(EGifOpen(&pending_, append_bytes, &error));
    if (!gif_) throw std::bad_alloc();
    EGifSetGifVersion(gif_.get(), true);
  }

  void add(HeatMap frame) {
    if (frame.width > longest_gif_side || frame.height > longest_gif_side)
      reject("cannot write {}: {}x{} pixels are past a GIF's limit of {} a side", name_, frame.width,
             frame.height, longest_gif_side);
    const int width = static_cast<int>(frame.width), height = static_cast<int>(frame.height);
    if (!begun_) begin(width, height);
    if (width != gif_->SWidth || height != gif_->SHeight)
      fail("cannot write {}: its frames differ in size", name_);

    constexpr int hundredths_per_frame = 8;
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths_per_frame, NO_TRANSPARENT_COLOR};
    std::array<GifByteType, 4> timing{};
    EGifGCBToExtension(&control, timing.data());
    check(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, timing.size(), timing.data()));
    check(EGifPutImageDesc(gif_.get(), 0, 0, width, height, false, nullptr));
    for (std::int64_t y = 0; y < height; ++y) check(EGifPutLine(gif_.get(), &frame.shades[y * width], width));
    write_pending();
  }

  void commit() {
    if (!begun_) fail("cannot write {}: it has no frame", name_);
    gif_.reset();  // adds the trailer
    write_pending();
    file_.commit();
  }

 private:
  struct Close {
    void operator()(GifFileType* gif) const { EGifCloseFile(gif, nullptr); }
  };

  static int append_bytes(GifFileType* gif, const GifByteType* bytes, int length) noexcept try {
    static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(bytes), length);
    return length;
  } catch (const std::bad_alloc&) {
    return 0;
  }

  void check(int result) const {
    if (result != GIF_OK) fail("cannot write {}: giflib reports error {}", name_, gif_->Error);
  }

  void begin(int width, int height) {
    std::array<GifColorType, 256> colours{};
    std::transform(palette().begin(), palette().end(), colours.begin(), [](Colour colour) {
      return GifColorType{colour.red, colour.green, colour.blue};
    });
    const ColorMapObject map{static_cast<int>(colours.size()), 8, false, colours.data()};
    check(EGifPutScreenDesc(gif_.get(), width, height, 8, 0, &map));

    constexpr std::string_view application = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> loop_for_ever{1, 0, 0};
    check(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(gif_.get(), application.size(), application.data()));
    check(EGifPutExtensionBlock(gif_.get(), loop_for_ever.size(), loop_for_ever.data()));
    check(EGifPutExtensionTrailer(gif_.get()));
    begun_ = true;
  }

  void write_pending() {
    file_.write(pending_);
    pending_.clear();
  }

  std::string name_;
  AtomicFile file_;
  std::string pending_;  // before gif_, which still writes while it closes
  std::unique_ptr<GifFileType, Close> gif_;
  bool begun_ = false;
};

Animation::Animation(const std::filesystem::path& path, const PictureStyle& style)
    : encoder_(std::make_unique<Encoder>(path)), style_(style) {}

Animation::~Animation() = default;

void Animation::add_frame(const Field& field) {
  if (const auto now = finite_range(field))
    seen_ = seen_ ? ValueRange{std::min(seen_->low, now->low), std::max(seen_->high, now->high)} : now;
  encoder_->add(heat_map(field, {style_.range ? style_.range : seen_, style_.zoom}));
}

void Animation::commit() { encoder_->commit(); }

}  // namespace torus
