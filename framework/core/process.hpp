// Running other programs. No shell is involved, so arguments stay text.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace torus {

struct ProcessResult {
  int status = 0;  // 128 + N after signal N
  std::string out, err;
};

struct ProcessOptions {
  std::filesystem::path folder;          // empty: this process's
  std::vector<std::string> environment;  // "NAME=value", added to this process's
  double timeout_seconds = 0;            // 0: none; the program is killed after it
};

// Looks along PATH, unless `name` holds a slash.
std::optional<std::filesystem::path> find_program(const std::string& name);

// Runs to the end. Refuses if the program cannot be started; on Ctrl-C ends it and throws.
ProcessResult run_process(const std::vector<std::string>& command, const ProcessOptions& options = {});

}  // namespace torus
