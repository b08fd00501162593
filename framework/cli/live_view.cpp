#include "cli/live_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>

#include "formats/terminal.hpp"

namespace torus::cli {
namespace {

constexpr const char* erase_line = "\r\033[K";

std::string rough_duration(double seconds) {
  if (seconds < 120) return fmt::format("{:.0f} s", seconds);
  if (seconds < 7200) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.0f} h", seconds / 3600);
}

}  // namespace

ProgressLine::~ProgressLine() {
  if (needs_erasing_) std::fputs(erase_line, stderr);
}

void ProgressLine::update(std::uint64_t round, std::uint64_t last) {
  const auto now = std::chrono::steady_clock::now();
  if (!started_) {
    start_ = now;
    first_round_ = round;
    started_ = true;
  }
  const double seconds = std::chrono::duration<double>(now - start_).count();
  if (seconds < next_seconds_ || round == first_round_) return;

  const double rate = static_cast<double>(round - first_round_) / seconds;
  const std::string text = fmt::format("round {} of {} ({:.0f}%), about {} left", round, last,
                                       100 * static_cast<double>(round) / static_cast<double>(last),
                                       rough_duration(static_cast<double>(last - round) / rate));
  needs_erasing_ = terminal_of(stderr).colour;
  std::fputs((needs_erasing_ ? erase_line + text : text + '\n').c_str(), stderr);
  next_seconds_ = seconds + (needs_erasing_ ? 0.25 : std::clamp(seconds, 2.0, 60.0));
}

SilenceNote::SilenceNote() : watcher_([this](const std::stop_token& stop) { watch(stop); }) {}

void SilenceNote::watch(const std::stop_token& stop) const {
  constexpr std::chrono::milliseconds patience{2500};
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any until_stopped;
  while (std::chrono::steady_clock::now() < last_sign_.load() + patience) {
    until_stopped.wait_until(lock, stop, last_sign_.load() + patience, [] { return false; });
    if (stop.stop_requested()) return;
  }
  const std::string erase = terminal_of(stderr).colour ? erase_line : "";
  std::fputs((erase + "still compiling, or in a long round. A model of thousands of terms takes tens of "
                      "seconds to compile, the first time only\n")
                 .c_str(),
             stderr);
}

void LivePicture::draw(std::uint64_t round, const std::string& name, const Field& field) {
  const Terminal terminal = terminal_of(stream_);
  const std::string picture =
      fmt::format("{} in round {}\n{}", name, round, terminal_picture(field, terminal));
  if (terminal.colour) {
    // No faster than the eye can follow.
    std::this_thread::sleep_until(next_frame_);
    next_frame_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(33);
    if (lines_drawn_ > 0) fmt::print(stream_, "\033[{}F\033[J", lines_drawn_);
    lines_drawn_ = std::count(picture.begin(), picture.end(), '\n');
  }
  fmt::print(stream_, "{}", picture);
  std::fflush(stream_);
}

}  // namespace torus::cli
