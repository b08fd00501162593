#include "core/host.hpp"

#include <sys/utsname.h>

#include <cstdlib>
#include <fstream>

#include "core/text.hpp"

namespace torus {

std::string cpu_name() {
  if (const auto name = kernel_fact("/proc/cpuinfo", "model name"); name && *name != "unknown") return *name;
  utsname system{};  // ARM kernels and some containers name no model
  ::uname(&system);
  return std::string(system.machine) + " CPU";
}

std::string environment_value(const char* name, const char* if_unset) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : if_unset;
}

std::optional<std::string> kernel_fact(const std::filesystem::path& file, std::string_view label) {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    const std::size_t at = line.find(label);
    // Only the number of a cgroup hierarchy may stand before the label.
    if (at == std::string::npos || line.find_first_not_of("0123456789") < at) continue;
    std::string_view fact = trimmed(std::string_view(line).substr(at + label.size()));
    if (fact.starts_with(':')) fact.remove_prefix(1);
    return std::string(trimmed(fact));
  }
  return std::nullopt;
}

}  // namespace torus
