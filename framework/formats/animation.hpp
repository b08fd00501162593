#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

#include "core/field.hpp"
#include "formats/heat_map.hpp"

namespace torus {

constexpr std::int64_t longest_gif_side = 65'535;

// A looping GIF of heat maps, written frame by frame. Without commit() the target stays as it was.
// Unless the style fixes it, the range of the colours only ever widens, so that a field that fades looks so.
class Animation {
 public:
  explicit Animation(const std::filesystem::path& path, const PictureStyle& style = {});
  ~Animation();
  Animation(const Animation&) = delete;
  Animation& operator=(const Animation&) = delete;

  void add_frame(const Field& field);  // all frames have the same size
  void commit();                       // after at least one frame

 private:
  class Encoder;
  std::unique_ptr<Encoder> encoder_;
  PictureStyle style_;
  std::optional<ValueRange> seen_;
};

}  // namespace torus
