#include "core/memory.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <limits>

#include "core/fail.hpp"
#include "core/host.hpp"
#include "core/text.hpp"

namespace torus {
namespace {

constexpr std::int64_t no_limit = std::numeric_limits<std::int64_t>::max();

std::int64_t kernel_figure(const std::filesystem::path& file, std::string_view label,
                           std::int64_t otherwise) {
  const std::string text = kernel_fact(file, label).value_or("");
  std::int64_t figure = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), figure).ec != std::errc{}) return otherwise;
  return text.ends_with("kB") ? figure * 1024 : figure;
}

std::int64_t room_under_ulimit(decltype(RLIMIT_AS) resource, std::string_view label_of_use) {
  rlimit limit{};
  if (::getrlimit(resource, &limit) != 0 || limit.rlim_cur >= no_limit) return no_limit;
  return static_cast<std::int64_t>(limit.rlim_cur) - kernel_figure("/proc/self/status", label_of_use, 0);
}

struct CgroupFiles {
  const char *membership, *root, *limit, *used, *inactive_cache, *active_cache;
};
constexpr CgroupFiles cgroup_v2{"0::",           "/sys/fs/cgroup", "memory.max", "memory.current",
                                "inactive_file", "active_file"};
constexpr CgroupFiles cgroup_v1{":memory:",
                                "/sys/fs/cgroup/memory",
                                "memory.limit_in_bytes",
                                "memory.usage_in_bytes",
                                "total_inactive_file",
                                "total_active_file"};

// Every group up to the root may set a limit. Cached files count as used, but give way when asked.
std::int64_t room_in_cgroups(const CgroupFiles& files) {
  std::int64_t room = no_limit;
  std::filesystem::path group = kernel_fact("/proc/self/cgroup", files.membership).value_or("/");
  for (;; group = group.parent_path()) {
    const std::filesystem::path folder = files.root / group.relative_path();
    if (const std::int64_t limit = kernel_figure(folder / files.limit, "", no_limit); limit != no_limit) {
      const std::int64_t cached = kernel_figure(folder / "memory.stat", files.inactive_cache, 0) +
                                  kernel_figure(folder / "memory.stat", files.active_cache, 0);
      const std::int64_t used = kernel_figure(folder / files.used, "", 0) - cached;
      room = std::min(room, limit - std::max<std::int64_t>(used, 0));
    }
    if (!group.has_relative_path()) return room;
  }
}

}  // namespace

std::int64_t available_memory() {
  const std::int64_t room = std::min(
      {kernel_figure("/proc/meminfo", "MemAvailable", no_limit), room_under_ulimit(RLIMIT_AS, "VmSize"),
       room_under_ulimit(RLIMIT_DATA, "VmData"), room_in_cgroups(cgroup_v2), room_in_cgroups(cgroup_v1)});
  return std::max<std::int64_t>(room, 0);
}

void require_memory(std::int64_t bytes, std::string_view purpose) {
  constexpr std::int64_t not_worth_asking = std::int64_t{1} << 20;
  if (bytes < not_worth_asking) return;
  if (const std::int64_t free = available_memory(); bytes > free)
    refuse("{} needs {} of memory, but only {} is free; use a smaller size or a machine with more memory",
           purpose, format_bytes(bytes), format_bytes(free));
}

}  // namespace torus
