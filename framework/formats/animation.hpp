// A field's rounds as the frames of a GIF.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "core/field.hpp"
#include "core/growing_file.hpp"
#include "formats/heat_map.hpp"

namespace torus {

// The range of the colours only ever widens, so that a field that fades looks so. Each frame's comment holds
// its round and that range, which lets a resumed run go on with the file.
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

 private:
  std::string name_;
  GrowingFile file_;
  std::optional<std::uint64_t> last_round_;
  std::optional<ValueRange> range_;
};

}  // namespace torus
