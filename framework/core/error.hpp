#pragma once

#include <stdexcept>
#include <string>

namespace torus {

// Every failure. Its message says what is wrong, where, and what to do about it.
class Error : public std::runtime_error {
 public:
  // The values are the program's exit statuses.
  enum class Kind { failed = 1, bad_input = 2, impossible = 3, interrupted = 130 };

  Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

}  // namespace torus
