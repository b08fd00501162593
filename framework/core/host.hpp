// Facts about the machine that runs the program.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace torus {

std::string cpu_name();
std::string environment_value(const char* name, const char* if_unset = "");  // empty counts as unset

// In a file under /proc or /sys, what follows `label` and any colon on the first line that it begins.
std::optional<std::string> kernel_fact(const std::filesystem::path& file, std::string_view label);

}  // namespace torus
