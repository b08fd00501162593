// For tests that change a whole process: its limits, its signals, or whether it lives.
#pragma once

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <functional>
#include <string>

#include "core/error.hpp"

namespace torus::test {

// The child exits with 0, with the kind of an Error whose message holds `expected`, or else with 99.
inline pid_t start_child(const std::function<void()>& work, const std::string& expected = "") {
  const pid_t child = ::fork();
  if (child < 0) std::abort();
  if (child > 0) return child;
  try {
    work();
    std::_Exit(0);
  } catch (const Error& error) {
    const bool as_expected = std::string(error.what()).find(expected) != std::string::npos;
    std::_Exit(as_expected ? static_cast<int>(error.kind()) : 99);
  } catch (...) {
    std::_Exit(99);
  }
}

inline int status_of(pid_t child) {
  int report = 0;
  ::waitpid(child, &report, 0);
  return WIFEXITED(report) ? WEXITSTATUS(report) : 128 + WTERMSIG(report);
}

inline int status_in_child(const std::function<void()>& work, const std::string& expected = "") {
  return status_of(start_child(work, expected));
}

inline void set_limit(decltype(RLIMIT_AS) resource, rlim_t most) {
  const rlimit limit{most, most};
  ::setrlimit(resource, &limit);
}

}  // namespace torus::test
