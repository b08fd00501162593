#include "core/growing_file.hpp"

#include <fcntl.h>

#include <limits>
#include <utility>

#include "core/checksum.hpp"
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
    : path_(std::move(path)), ending_(std::move(ending)), replacement_(path_) {
  if (!replacement_->writes_through()) claim(replacement_->target());
}

// The target may not exist yet, and will be replaced, so the lock is on its folder: on the byte that its name
// picks. That leaves nothing behind after a kill. A folder takes only shared locks, so each run takes one and
// then looks for another's.
void GrowingFile::claim(const std::filesystem::path& target) {
  claim_.reset(
      ::open(std::filesystem::absolute(target).parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  struct flock lock {
    .l_type = F_RDLCK, .l_whence = SEEK_SET, .l_start = checksum(target.filename().native()), .l_len = 1
  };
  if (::fcntl(claim_.get(), F_OFD_SETLK, &lock) != 0)
    return;  // without locks, open_published() still notices
  lock.l_type = F_WRLCK;
  if (::fcntl(claim_.get(), F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK)
    reject("another run is writing {}; name another file, or wait until that run ends", path_.string());
}

int GrowingFile::open_published() const {
  std::error_code missing;
  if (std::filesystem::file_size(path_, missing) != published_ + ending_.size() && !missing)
    fail("{} was changed by another program during this run, so nothing more was written to it",
         path_.string());
  const int descriptor = ::open(path_.c_str(), O_WRONLY | O_CLOEXEC);
  if (descriptor < 0) fail("cannot write {}: {}", path_.string(), system_reason());
  return descriptor;
}

std::string GrowingFile::earlier_content() const {
  if (!replacement_ || replacement_->writes_through() || !std::filesystem::exists(path_)) return "";
  // What the program wrote it must read again, so only memory limits the length.
  return read_file(path_, std::numeric_limits<std::int64_t>::max());
}

void GrowingFile::write(std::string_view bytes) {
  length_ += bytes.size();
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
    if (!replacement_->writes_through()) published_ = length_;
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
  const Descriptor file(open_published());
  const off_t length = ::lseek(file.get(), 0, SEEK_END);
  if (!write_at(file, beyond, length) || !write_at(file, over_ending, length - std::ssize(ending_))) {
    const std::string reason = why_not_written();
    const bool whole = ::ftruncate(file.get(), length) == 0;
    fail("cannot write {}: {}{}", path_.string(), reason, whole ? ". What it held before is intact" : "");
  }
  ::fdatasync(file.get());  // it must reach the disk before the checkpoint that follows it
  published_ = length_;
}

void GrowingFile::overwrite(std::size_t position, std::string_view bytes) {
  if (position + bytes.size() > published_) return;
  if (!write_at(Descriptor(open_published()), bytes, static_cast<off_t>(position)))
    fail("cannot write {}: {}", path_.string(), why_not_written());
}

}  // namespace torus
