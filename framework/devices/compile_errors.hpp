#pragma once

#include <string>
#include <string_view>

namespace torus {

// Rejects a text that holds a user's file, with the first errors in the log of NVRTC, GCC or Clang: each with
// its file, line and code. `target` completes "does not compile ...". Returns if the log blames no code.
void reject_errors_in(const std::string& log, const std::string& text, std::string_view target);

}  // namespace torus
