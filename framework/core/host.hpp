// Facts about the machine that runs the program, and its clock.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace torus {

std::string cpu_name();
std::string environment_value(const char* name, const char* if_unset = "");  // empty counts as unset

// In a file under /proc or /sys, what follows `label` and any colon on the first line that it begins.
std::optional<std::string> kernel_fact(const std::filesystem::path& file, std::string_view label);

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

}  // namespace torus
