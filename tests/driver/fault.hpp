// How the fake libraries learn what to play.
#pragma once

#include <cstdlib>
#include <string>
#include <string_view>

inline std::string setting(const char* variable, const char* otherwise) {
  const char* value = std::getenv(variable);
  return value != nullptr ? value : otherwise;
}

inline bool has_fault(std::string_view name) { return setting("FAULT", "") == name; }
