// What a terminal shows while a run goes on.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <string>
#include <thread>

#include "core/field.hpp"

namespace torus::cli {

// On standard error, once a run has lasted a second. A terminal's line is rewritten and erased at the end; a
// log gets a new line now and then.
class ProgressLine {
 public:
  ProgressLine() = default;
  ~ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  void update(std::uint64_t round, std::uint64_t last);

 private:
  std::chrono::steady_clock::time_point start_;
  std::uint64_t first_round_ = 0;
  double next_seconds_ = 1;
  bool started_ = false, needs_erasing_ = false;
};

// A compiler reports no progress. So after some seconds with no sign of life, this says once on standard
// error what the program is probably doing.
class SilenceNote {
 public:
  SilenceNote();

  void sign_of_life() { last_sign_ = std::chrono::steady_clock::now(); }

 private:
  void watch(const std::stop_token& stop) const;

  std::atomic<std::chrono::steady_clock::time_point> last_sign_ = std::chrono::steady_clock::now();
  std::jthread watcher_;
};

// Draws each frame over the last. Where that is impossible, they follow one another.
class LivePicture {
 public:
  explicit LivePicture(std::FILE* stream) : stream_(stream) {}

  void draw(std::uint64_t round, const std::string& name, const Field& field);

 private:
  std::FILE* stream_;
  std::ptrdiff_t lines_drawn_ = 0;
  std::chrono::steady_clock::time_point next_frame_;
};

}  // namespace torus::cli
