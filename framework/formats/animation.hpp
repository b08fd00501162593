// A field's rounds as the frames of a GIF.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/field.hpp"
#include "core/growing_file.hpp"
#include "formats/heat_map.hpp"

namespace torus {

// A frame is drawn on the range of all values so far, which its legend and its comment state. The comment
// also holds its round, so a resumed run can go on with the file. Closing recolours every frame to the last
// range: a colour then means one value throughout, and a field that grows or fades looks so.
class Animation {
 public:
  explicit Animation(const std::filesystem::path& path);

  // Starts with the file's frames up to `round`, if it exists. Rejects one that is not of a field of that
  // size, or has frames that a run to `last_round` would not make again.
  void keep_frames_up_to(std::uint64_t round, std::uint64_t last_round, const Size& size,
                         std::int64_t copies);

  void add_frame(std::uint64_t round, const Field& field);  // unless it has that round already

  // As GrowingFile's. With no frame yet, they leave the target as it was.
  void publish();
  void close();

  std::string scale_note() const;

 private:
  struct Colouring {
    std::size_t at;  // in the file
    ValueRange range;
    bool kept = false;  // from an earlier run, which may have recoloured it
  };
  Palette palette_for(const ValueRange& range) const;

  std::string name_;
  GrowingFile file_;
  std::optional<std::uint64_t> last_round_;
  std::optional<ValueRange> range_;
  std::vector<Colouring> colourings_;
  bool has_legend_ = false;
};

}  // namespace torus
