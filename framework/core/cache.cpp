// An entry is one file: a line with the format's version, the key's length and a checksum, then the whole
// key, then the content. Entries appear by rename, so runs that share the cache need no lock.
#include "core/cache.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <map>

#include "core/checksum.hpp"
#include "core/files.hpp"
#include "core/host.hpp"

namespace torus {
namespace {

namespace fs = std::filesystem;

// $TORUS_CACHE may hold other files too, and eviction touches only those with this ending.
constexpr const char* entry_extension = ".torus-cache";

// The cache holds code that will be run, so nobody else may be able to put it there.
bool only_we_can_write(const fs::path& path, mode_t type) {
  struct stat facts {};
  return ::stat(path.c_str(), &facts) == 0 && (facts.st_mode & S_IFMT) == type &&
         facts.st_uid == ::geteuid() && (facts.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

void make_private_folder(const fs::path& folder) {
  if (folder.has_relative_path() && !fs::exists(folder)) {
    make_private_folder(folder.parent_path());
    ::mkdir(folder.c_str(), 0700);
  }
}

fs::path entry_path(std::string_view key) { return cache_folder() / (fingerprint(key) + entry_extension); }

std::string entry_heading(std::string_view key, std::string_view content) {
  return fmt::format("torus-cache 1 {:016x} {:08x}\n", key.size(), checksum(content));
}

std::optional<std::string> read_entry(std::string_view key) {
  const fs::path path = entry_path(key);
  if (!only_we_can_write(cache_folder(), S_IFDIR) || !only_we_can_write(path, S_IFREG)) return std::nullopt;
  const std::string entry = read_file(path, limits::cache_bytes);
  const std::size_t content_at = entry_heading(key, "").size() + key.size();
  if (entry.size() < content_at) return std::nullopt;
  std::string content = entry.substr(content_at);
  if (!entry.starts_with(entry_heading(key, content).append(key))) return std::nullopt;
  ::utimensat(AT_FDCWD, path.c_str(), nullptr, 0);  // eviction goes by this time
  return content;
}

void evict_down_to(std::int64_t most_bytes) {
  std::multimap<fs::file_time_type, fs::path, std::greater<>> latest_first;
  std::error_code gone;  // another run may evict at the same time
  for (const fs::directory_entry& file : fs::directory_iterator(cache_folder()))
    if (file.path().extension() == entry_extension) latest_first.emplace(file.last_write_time(gone), file);
  for (const auto& [used, path] : latest_first) {
    if (const auto bytes = fs::file_size(path, gone); !gone) most_bytes -= static_cast<std::int64_t>(bytes);
    if (most_bytes < 0) fs::remove(path, gone);
  }
}

}  // namespace

fs::path cache_folder() {
  if (fs::path chosen = environment_value("TORUS_CACHE"); !chosen.empty()) return chosen;
  if (fs::path shared = environment_value("XDG_CACHE_HOME"); shared.is_absolute()) return shared / "torus";
  const fs::path home = environment_value("HOME");
  return home.empty() ? home : home / ".cache" / "torus";
}

std::optional<std::string> cache_find(std::string_view key) {
  try {
    return read_entry(key);
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

void cache_store(std::string_view key, std::string_view content, std::int64_t most_bytes) {
  try {
    make_private_folder(cache_folder());
    if (!only_we_can_write(cache_folder(), S_IFDIR) || std::ssize(key) + std::ssize(content) > most_bytes)
      return;
    const fs::path path = entry_path(key);
    if (!only_we_can_write(path, S_IFREG)) fs::remove(path);  // or its mode would carry over
    AtomicFile file(path, 0600);
    file.write(entry_heading(key, content));
    file.write(key);
    file.write(content);
    file.commit();
    evict_down_to(most_bytes);
  } catch (const std::runtime_error&) {
    return;  // a read-only cache or a full disk only costs the next run some time
  }
}

}  // namespace torus
