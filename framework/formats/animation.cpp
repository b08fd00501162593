#include "formats/animation.hpp"

#include <algorithm>
#include <charconv>

#include "core/fail.hpp"
#include "formats/gif.hpp"
#include "formats/legend.hpp"

namespace torus {
namespace {

// "torus round 30, from -1.5 to 2", or without the range while no value has been finite.
struct FrameLabel {
  std::uint64_t round = 0;
  std::optional<ValueRange> range;

  std::string text() const {
    return fmt::format("torus round {}", round) + (range ? ", " + range_text(*range) : "");
  }
};

std::optional<FrameLabel> parse_frame_label(const std::string& text) {
  FrameLabel label;
  const std::size_t digits = std::min(text.find_first_of("0123456789"), text.size());
  std::from_chars(text.data() + digits, text.data() + text.size(), label.round);
  if (const std::size_t comma = text.find(", "); comma != std::string::npos)
    label.range = parse_range(text.substr(comma + 2));
  return label.text() == text ? std::optional(label) : std::nullopt;
}

}  // namespace

Animation::Animation(const std::filesystem::path& path) : name_(path.string()), file_(path, gif_ending) {}

void Animation::keep_frames_up_to(std::uint64_t round, std::uint64_t last_round, const Size& size,
                                  std::int64_t copies) {
  const std::string bytes = file_.earlier_content();
  if (bytes.empty()) return;
  const GifOutline earlier = parse_gif_outline(bytes, name_);
  const Vec map = heat_map_size(size, copies);
  const bool has_legend = earlier.height > map.y;
  const bool same_size =
      earlier.width == map.x && earlier.height == map.y + (has_legend ? legend_height(map.x) : 0);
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
    has_legend_ = has_legend;
    if (range_ && frame.colours_at != 0) colourings_.push_back({frame.colours_at, *range_, true});
  }
  file_.write(std::string_view(bytes).substr(0, kept));
}

void Animation::add_frame(std::uint64_t round, const Field& field) {
  if (last_round_ && *last_round_ >= round) return;
  if (const auto now = finite_range(field))
    range_ = range_ ? ValueRange{std::min(range_->low, now->low), std::max(range_->high, now->high)} : now;
  HeatMap map = heat_map(field, range_);
  const std::int64_t extra_rows = legend_height(map.width);
  if (!last_round_) has_legend_ = extra_rows > 0 && map.height + extra_rows <= longest_gif_side;
  if (has_legend_) add_legend(map, range_);
  if (!last_round_) file_.write(gif_opening(map));
  const GifFrame frame =
      gif_frame(map, palette_for(range_.value_or(ValueRange{})), FrameLabel{round, range_}.text());
  if (range_) colourings_.push_back({file_.length() + frame.colours_at, *range_});
  file_.write(frame.bytes);
  last_round_ = round;
}

// The colours that show a frame of that range on the film's.
Palette Animation::palette_for(const ValueRange& range) const {
  Palette colours = palette();
  for (std::uint8_t shade = 0; range_ && shade <= brightest_shade; ++shade)
    colours[shade] = palette()[range_->shade_of(range.value_of(shade))];
  if (has_legend_) colours[ink_shade] = {};
  return colours;
}

void Animation::publish() {
  if (last_round_) file_.publish();
}

void Animation::close() {
  if (!last_round_) return;
  file_.close();
  for (const Colouring& frame : colourings_)
    if (frame.kept || frame.range != range_) file_.overwrite(frame.at, gif_colours(palette_for(frame.range)));
}

std::string Animation::scale_note() const {
  if (!range_) return name_ + " shows no finite value";
  return fmt::format("{}: the colours run from {:.6g} (dark violet) to {:.6g} (light yellow)", name_,
                     range_->low, range_->high);
}

}  // namespace torus
