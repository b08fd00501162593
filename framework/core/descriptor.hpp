#pragma once

#include <unistd.h>

#include <boost/core/noncopyable.hpp>
#include <cerrno>
#include <string>
#include <system_error>

namespace torus {

// Owns a file descriptor.
class Descriptor : boost::noncopyable {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  ~Descriptor() { reset(); }

  int get() const { return number_; }
  bool is_open() const { return number_ >= 0; }
  void reset(int number = -1) {
    if (is_open()) ::close(number_);
    number_ = number;
  }

 private:
  int number_;
};

inline std::string system_reason(int code = errno) { return std::generic_category().message(code); }

// After a write has failed: the reason, with the way out if there is one.
inline std::string why_not_written(int code = errno) {
  const bool full = code == ENOSPC || code == EDQUOT;
  return system_reason(code) +
         (full ? "; the disk is full, so free some space or choose another folder" : "");
}

}  // namespace torus
