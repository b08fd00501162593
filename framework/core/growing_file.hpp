// A file that a long run adds to, and publishes with each checkpoint. Writing it anew every time would take
// time in the square of its length.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "core/descriptor.hpp"
#include "core/files.hpp"

namespace torus {

// The target is untouched until the first publish() replaces it whole. Later ones append, or fail and leave
// it as it was. Only one GrowingFile at a time, of any process, can have a path.
class GrowingFile {
 public:
  // `ending` closes the content, as a GIF's trailer does, and is kept at the file's end.
  explicit GrowingFile(std::filesystem::path path, std::string ending = "");

  // What the target holds before the first publish(). Nothing for a new file, a pipe or a device.
  std::string earlier_content() const;

  void write(std::string_view bytes);
  void publish();
  void close();  // publishes for the last time, which is when a pipe or a device gets the ending

  std::size_t length() const { return length_; }  // of all that was written, without the ending

  // Changes published bytes in place. What a pipe or a device has had is gone, and stays as it was.
  void overwrite(std::size_t position, std::string_view bytes);

 private:
  void claim(const std::filesystem::path& target);
  int open_published() const;
  void append_unpublished();

  std::filesystem::path path_;
  std::string ending_;
  std::optional<AtomicFile> replacement_;
  std::string unpublished_;  // once the replacement is in place
  std::size_t length_ = 0, published_ = 0;
  Descriptor claim_;
};

}  // namespace torus
