// --arch, of the commands that write kernels for a GPU that need not be here.
#pragma once

#include "cli/command.hpp"
#include "core/text.hpp"

namespace torus::cli {

inline Option architecture_option() {
  return {"arch", "sm_N", "The GPU generation to plan for; by default this machine's, else sm_90"};
}

// 0 if it is not given.
inline int architecture_from(const Arguments& arguments) {
  const auto text = arguments.value("arch");
  if (!text) return 0;
  const std::string number = text->starts_with("sm_") ? text->substr(3) : *text;
  return static_cast<int>(parse_count(number, "the number in --arch sm_N", 50, 999));
}

}  // namespace torus::cli
