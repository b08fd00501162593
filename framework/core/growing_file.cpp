#include "core/growing_file.hpp"

#include <fcntl.h>

#include <limits>
#include <utility>

#include "core/descriptor.hpp"
#include "core/fail.hpp"

namespace torus {
namespace {

bool write_at(const Descriptor& file, std::string_view bytes, off_t position) {
  while (!bytes.empty()) {
    const ssize_t written = ::pwrite(file.get(), bytes.data(), bytes.size(), position);
    if (written < 0) return false;
    bytes.remove_prefix(written);
    position += written;
  }
  return true;
}

}  // namespace

GrowingFile::GrowingFile(std::filesystem::path path, std::string ending)
    : path_(std::move(path)), ending_(std::move(ending)), replacement_(path_) {}

std::string GrowingFile::earlier_content() const {
  if (!replacement_ || replacement_->writes_through() || !std::filesystem::exists(path_)) return "";
  // What the program wrote it must read again, so only memory limits the length.
  return read_file(path_, std::numeric_limits<std::int64_t>::max());
}

void GrowingFile::write(std::string_view bytes) {
  if (replacement_) return replacement_->write(bytes);
  unpublished_ += bytes;
}

// A pipe stays open, since its reader would take a commit for the end.
void GrowingFile::publish() {
  if (!replacement_ || !replacement_->writes_through()) close();
}

void GrowingFile::close() {
  if (replacement_) {
    replacement_->write(ending_);
    replacement_->commit();
    replacement_.reset();
  } else if (!unpublished_.empty()) {
    append_unpublished();
  }
}

// The old ending is overwritten last, so that after a kill it still closes what came before.
void GrowingFile::append_unpublished() {
  const std::string addition = std::exchange(unpublished_, {}) + ending_;
  const std::string_view over_ending = std::string_view(addition).substr(0, ending_.size()),
                         beyond = std::string_view(addition).substr(ending_.size());
  const Descriptor file(::open(path_.c_str(), O_WRONLY | O_CLOEXEC));
  if (!file.is_open()) fail("cannot write {}: {}", path_.string(), system_reason());
  const off_t length = ::lseek(file.get(), 0, SEEK_END);
  if (!write_at(file, beyond, length) || !write_at(file, over_ending, length - std::ssize(ending_))) {
    const std::string reason = why_not_written();
    const bool whole = ::ftruncate(file.get(), length) == 0;
    fail("cannot write {}: {}{}", path_.string(), reason, whole ? ". What it held before is intact" : "");
  }
  ::fdatasync(file.get());  // it must reach the disk before the checkpoint that follows it
}

}  // namespace torus
