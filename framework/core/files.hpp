// Files are written whole or not at all.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

#include "core/limits.hpp"

namespace torus {

// The file's bytes. Rejects one that is missing, unreadable or longer than `most_bytes`.
std::string read_file(const std::filesystem::path& path, std::int64_t most_bytes = limits::input_bytes);

// Rejects a path that could not be written, and leaves nothing behind.
void require_writable(const std::filesystem::path& path);

// Writes beside the target and replaces it on commit(). Without commit() the target stays as it was.
// A symbolic link is followed. Devices and pipes cannot be replaced, so they are written straight through.
class AtomicFile {
 public:
  // A new file gets `mode` less the umask; a replaced one keeps its own.
  explicit AtomicFile(std::filesystem::path target, unsigned mode = 0666);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  void write(std::string_view bytes);
  void commit();
  bool writes_through() const { return target_.empty(); }

 private:
  int open_beside_target(unsigned mode);
  void discard();
  [[noreturn]] void fail_to_write() const;

  std::filesystem::path name_;              // as the user gave it
  std::filesystem::path target_, partial_;  // both empty when writing straight through
  bool unnamed_ = false;                    // the file gets the name `partial_` only once it is whole
  std::FILE* file_ = nullptr;
};

void write_file(const std::filesystem::path& path, std::string_view bytes);

// A fresh private folder that is removed with its contents.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace torus
