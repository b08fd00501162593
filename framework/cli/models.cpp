#include <fmt/format.h>

#include <filesystem>

#include "cli/command.hpp"
#include "core/resources.hpp"
#include "core/text.hpp"

namespace torus::cli {
namespace {

std::string_view opening_comment(std::string_view text) {
  return text.starts_with('#') ? trimmed(text.substr(1, text.find('\n'))) : "";
}

int list_models(const Arguments& arguments) {
  if (!arguments.operands.empty()) {
    fmt::print("{}", request_from(arguments).model.text);
    return 0;
  }
  for (const auto& [path, text] : resources()) {
    if (!path.starts_with("models/")) continue;
    fmt::print("{:<14} {}\n", std::filesystem::path(path).stem().string(), opening_comment(text));
  }
  return 0;
}

}  // namespace

Command models_command() {
  return {.name = "models",
          .usage = "[NAME]",
          .summary = "List the shipped models, or print one to start your own from",
          .examples = {"torus models", "torus models thesis > mine.torus"},
          .run = list_models};
}

}  // namespace torus::cli
