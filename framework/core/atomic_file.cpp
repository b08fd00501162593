#include <fcntl.h>
#include <sys/stat.h>

#include <charconv>
#include <optional>
#include <random>

#include "core/descriptor.hpp"
#include "core/fail.hpp"
#include "core/files.hpp"
#include "core/interrupt.hpp"

namespace torus {
namespace {

namespace fs = std::filesystem;

constexpr const char* own_descriptors = "/proc/self/fd";

fs::path folder_of(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

// /dev/stdout and /dev/fd/N lead here. What lies behind them is shared with the shell, and must stay.
std::optional<int> descriptor_named_by(const fs::path& path) {
  if (path == "-") return STDOUT_FILENO;
  std::error_code ignored;
  if (!fs::equivalent(folder_of(path), own_descriptors, ignored)) return std::nullopt;
  const std::string digits = path.filename().string();
  int number = -1;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

// Unlike fs::canonical, this also follows a link to a file that does not exist yet.
fs::path follow_links(fs::path path) {
  constexpr int most_links = 40;  // as in the kernel, which then reports the loop
  std::error_code ignored;
  for (int i = 0; i < most_links && fs::is_symlink(path, ignored) && !descriptor_named_by(path); ++i)
    path = folder_of(path) / fs::read_symlink(path, ignored);
  return path;
}

// Makes a rename last through a power cut. Not every file system can.
void sync_folder(const fs::path& folder) {
  const Descriptor handle(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (handle.is_open()) ::fsync(handle.get());
}

}  // namespace

AtomicFile::AtomicFile(const fs::path& target, unsigned mode)
    : name_(target == "-" ? "to standard output" : target.string()) {
  if (target.empty()) reject("cannot write a file with an empty name");
  const fs::path real = follow_links(target);
  const auto shared = descriptor_named_by(real);
  file_.reset(::fdopen(shared ? ::fcntl(*shared, F_DUPFD_CLOEXEC, 0) : open_target(real, mode), "wb"));
  if (!file_) reject("cannot write {}: {}", name_, system_reason());
}

AtomicFile::~AtomicFile() {
  if (!partial_.empty()) ::unlink(partial_.c_str());
}

int AtomicFile::open_target(const fs::path& real, unsigned mode) {
  struct stat facts {};
  const bool exists = ::stat(real.c_str(), &facts) == 0;
  if (exists ? ::access(real.c_str(), W_OK) != 0 : errno != ENOENT)
    reject("cannot write {}: {}", name_, system_reason());
  if (S_ISDIR(facts.st_mode)) reject("cannot write {}: it is a folder; name a file", name_);
  if (!exists || S_ISREG(facts.st_mode)) target_ = real;
  const int descriptor =
      writes_through() ? ::open(real.c_str(), O_WRONLY | O_CLOEXEC) : open_beside_target(mode);
  if (descriptor < 0 && errno == ENOENT)
    reject("cannot write {}: the folder {} does not exist; create it first", name_, folder_of(real).string());
  if (descriptor < 0) reject("cannot write {}: {}", name_, system_reason());
  if (S_ISREG(facts.st_mode)) ::fchmod(descriptor, facts.st_mode & 0777);
  return descriptor;
}

// A file without a name vanishes if the process is killed. Where the file system has none, as on NFS, a
// kill leaves a hidden file whose name says what it is.
int AtomicFile::open_beside_target(unsigned mode) {
  std::random_device random;
  const fs::path folder = folder_of(target_);
  partial_ = folder / fmt::format(".torus-{:08x}{:08x}.partial", random(), random());
  if (::access(own_descriptors, X_OK) == 0) {
    const int descriptor = ::open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
    unnamed_ = descriptor >= 0;
    if (unnamed_) return descriptor;
  }
  return ::open(partial_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
}

void AtomicFile::write(std::string_view bytes) {
  if (!reader_left_ && !bytes.empty() &&
      std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size())
    handle_failed_write();
}

void AtomicFile::commit() {
  if (!reader_left_ && (std::fflush(file_.get()) != 0 || std::ferror(file_.get()) != 0))
    handle_failed_write();
  if (!writes_through()) {
    const int descriptor = ::fileno(file_.get());
    if (::fsync(descriptor) != 0 && errno != EINVAL) handle_failed_write();
    const std::string self = fmt::format("{}/{}", own_descriptors, descriptor);
    if (unnamed_ && ::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, partial_.c_str(), AT_SYMLINK_FOLLOW) != 0)
      handle_failed_write();
    if (::rename(partial_.c_str(), target_.c_str()) != 0) handle_failed_write();
    partial_.clear();
    sync_folder(folder_of(target_));
  }
  file_.reset();
}

void AtomicFile::handle_failed_write() {
  const int reason = errno;
  reader_left_ = reason == EPIPE && PipeSignalHold::is_active();
  if (!reader_left_) fail("cannot write {}: {}", name_, why_not_written(reason));
}

}  // namespace torus
