#include <gif_lib.h>

#include <memory>
#include <utility>

#include "core/fail.hpp"
#include "core/interrupt.hpp"
#include "formats/gif.hpp"

namespace torus {
namespace {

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
        skip_image();
        result.frames.push_back({std::exchange(comment, {}), position_});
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

  void skip_image() {
    int code_size = 0;
    GifByteType* block = nullptr;
    check(DGifGetImageDesc(gif_.get()));
    check(DGifGetCode(gif_.get(), &code_size, &block));
    while (block != nullptr) check(DGifGetCodeNext(gif_.get(), &block));
  }

  std::string_view bytes_, name_;
  std::size_t position_ = 0;
  std::unique_ptr<GifFileType, Close> gif_;
};

}  // namespace

GifOutline parse_gif_outline(std::string_view bytes, std::string_view name) {
  return GifWalker(bytes, name).outline();
}

}  // namespace torus
