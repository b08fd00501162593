#include "formats/animation.hpp"

#include <algorithm>
#include <locale>
#include <sstream>

#include "core/fail.hpp"
#include "formats/gif.hpp"
#include "formats/numbers.hpp"

namespace torus {
namespace {

// "torus round 30, from -1.5 to 2", or without the range while no value has been finite.
struct FrameLabel {
  std::uint64_t round = 0;
  std::optional<ValueRange> range;

  std::string text() const {
    return fmt::format("torus round {}", round) +
           (range ? fmt::format(", from {} to {}", range->low, range->high) : "");
  }
};

std::optional<FrameLabel> parse_frame_label(const std::string& text) {
  std::istringstream words(text);
  words.imbue(std::locale::classic());
  FrameLabel label;
  std::string fixed, low, high;
  words >> fixed >> fixed >> label.round >> fixed >> fixed >> low >> fixed >> high;
  if (parse_number(low) && parse_number(high)) label.range = {*parse_number(low), *parse_number(high)};
  return label.text() == text ? std::optional(label) : std::nullopt;
}

}  // namespace

Animation::Animation(const std::filesystem::path& path) : name_(path.string()), file_(path, gif_ending) {}

void Animation::keep_frames_up_to(std::uint64_t round, std::uint64_t last_round, const Size& size,
                                  std::int64_t copies) {
  const std::string bytes = file_.earlier_content();
  if (bytes.empty()) return;
  const GifOutline earlier = parse_gif_outline(bytes, name_);
  const bool same_size = heat_map_size(size, copies) == Vec{earlier.width, earlier.height, 1};
  std::size_t kept = 0;
  for (const GifOutline::Frame& frame : earlier.frames) {
    const auto label = parse_frame_label(frame.comment);
    if (!label || !same_size)
      reject("{} holds other frames than this run's, so it cannot be continued; give --save another file",
             name_);
    if (label->round > last_round)
      reject("{} has a frame of round {}, past this run's end, which would be lost; give --save another file",
             name_, label->round);
    if (label->round > round) continue;
    kept = frame.end;
    last_round_ = label->round;
    range_ = label->range;
  }
  file_.write(std::string_view(bytes).substr(0, kept));
}

void Animation::add_frame(std::uint64_t round, const Field& field) {
  if (last_round_ && *last_round_ >= round) return;
  if (const auto now = finite_range(field))
    range_ = range_ ? ValueRange{std::min(range_->low, now->low), std::max(range_->high, now->high)} : now;
  const HeatMap map = heat_map(field, range_);
  if (!last_round_) file_.write(gif_opening(map));
  file_.write(gif_frame(map, FrameLabel{round, range_}.text()));
  last_round_ = round;
}

void Animation::publish() {
  if (last_round_) file_.publish();
}

void Animation::close() {
  if (last_round_) file_.close();
}

}  // namespace torus
