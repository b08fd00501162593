#include <algorithm>

#include "core/fail.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "formats/field_formats.hpp"

namespace torus {
namespace {

std::int64_t rle_count(std::string_view text, const std::string& what) {
  return static_cast<std::int64_t>(parse_count(text, what, 0, limits::side));
}

// What follows the colon in a rule: "T72,48", or "T72" for a square. A side of 0 is unbounded.
std::optional<Size> bounded_grid(std::string_view grid, const std::string& where) {
  if (!grid.starts_with('t') || grid.find_first_of("+-*") != std::string_view::npos)
    reject("{}: the rule's grid ':{}' is not a plain torus; write it as in :T72,48, or leave it out", where,
           excerpt(grid));
  grid.remove_prefix(1);
  const std::size_t comma = grid.find(',');
  const std::int64_t width = rle_count(grid.substr(0, comma), where);
  const std::int64_t height =
      comma == std::string_view::npos ? width : rle_count(grid.substr(comma + 1), where);
  if (width == 0 || height == 0) return std::nullopt;
  return parse_size(fmt::format("{}x{}", width, height), where);
}

// A model is not read for its rule, so any but Conway's is worth a word.
void remark_on_rule(std::string_view rule, Remarks& remarks) {
  const std::string plain = lower_case(rule = trimmed(rule.substr(0, rule.find(':'))));
  for (const char* conway : {"", "b3/s23", "b3s23", "s23/b3", "23/3", "life"})
    if (plain == conway) return;
  remarks.push_back(
      fmt::format("its rule {} is not applied, since the model's steps are the rule", excerpt(rule)));
}

// "x = 3, y = 3, rule = B3/S23"
Pattern pattern_from_header(std::string_view line, const std::string& where) {
  std::string header = lower_case(line);
  std::erase_if(header, [](char c) { return c == ' ' || c == '\t'; });
  const std::size_t y_at = header.find(",y=");
  if (!header.starts_with("x=") || y_at == std::string::npos)
    reject("{}: expected a header such as 'x = 3, y = 3', but found '{}'", where, excerpt(line));
  const std::string_view from_y = std::string_view(header).substr(y_at + 3);
  Pattern pattern{.width = rle_count(header.substr(2, y_at - 2), where),
                  .height = rle_count(from_y.substr(0, from_y.find(',')), where)};
  if (const std::size_t colon = from_y.find(':'); colon != std::string_view::npos)
    pattern.grid = bounded_grid(from_y.substr(colon + 1), where);
  if (from_y.find(",rule=") != std::string_view::npos)
    remark_on_rule(line.substr(line.rfind('=') + 1), pattern.remarks);
  return pattern;
}

// Follows the tags after the header: [count] then b or . (dead), o (alive), A to yO (states), $ or !.
class RleCells {
 public:
  explicit RleCells(Pattern header)
      : pattern_(std::move(header)), grows_(pattern_.width == 0 && pattern_.height == 0) {
    if (grows_) pattern_.remarks.emplace_back("its header gives x = 0, y = 0, so the cells gave the size");
  }

  // True once the pattern has ended.
  bool read(std::string_view line, const std::string& where) {
    for (const char tag : line) {
      if (tag == '!') return true;
      if (tag == ' ' || tag == '\t') continue;
      if (state_group_ != 0 && (tag < 'A' || tag > 'X')) reject_tag(tag, where);
      if (tag >= '0' && tag <= '9') {
        count_ = 10 * count_ + (tag - '0');
        if (count_ > limits::side) reject("{}: a run is longer than the limit of {}", where, limits::side);
      } else if (tag >= 'p' && tag <= 'y') {
        state_group_ = tag - 'p' + 1;
      } else {
        apply(tag, where);
      }
    }
    return false;
  }

  // Whether a pattern without its ! has come to the last row that the header promises.
  bool may_be_whole() const { return count_ == 0 && !pattern_.runs.empty() && y_ + 1 >= pattern_.height; }

  Pattern take() { return std::move(pattern_); }

 private:
  [[noreturn]] static void reject_tag(char tag, const std::string& where) {
    reject("{}: '{}' does not belong here; a pattern is made of counts, b, o, $ and a final !", where,
           excerpt({&tag, 1}));
  }

  int state_of(char tag, const std::string& where) const {
    if (tag == 'b' || tag == '.') return 0;
    if (tag == 'o') return 1;
    if (tag < 'A' || tag > 'X') reject_tag(tag, where);
    return 24 * state_group_ + (tag - 'A' + 1);
  }

  void apply(char tag, const std::string& where) {
    const std::int64_t length = std::max<std::int64_t>(count_, 1);
    if (tag == '$') {
      x_ = 0;
      y_ = std::min(y_ + length, limits::side);
    } else {
      if (const int state = state_of(tag, where); state != 0) {
        if (grows_) pattern_.width = std::max(pattern_.width, x_ + length);
        if (grows_) pattern_.height = y_ + 1;
        if (x_ + length > pattern_.width || y_ >= pattern_.height)
          reject("{}: live cells lie outside the {}x{} that the header gives; correct its x and y", where,
                 pattern_.width, pattern_.height);
        pattern_.runs.push_back({x_, y_, length, state});
      }
      x_ = std::min(x_ + length, limits::side);
    }
    count_ = state_group_ = 0;
  }

  Pattern pattern_;
  bool grows_;  // Golly takes sides of 0 for unknown
  std::int64_t x_ = 0, y_ = 0, count_ = 0;
  int state_group_ = 0;
};

}  // namespace

Pattern parse_rle(std::string_view bytes, std::string_view name) {
  const std::string text = decode_text(bytes, name);
  std::optional<RleCells> cells;
  std::int64_t number = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = trimmed(take_line(rest));
    ++number;
    if (line.empty() || line.starts_with('#')) continue;
    const std::string where = fmt::format("{}, line {}", name, number);
    if (!cells)
      cells.emplace(pattern_from_header(line, where));
    else if (cells->read(line, where))
      return cells->take();
  }
  if (!cells) reject("{} holds no pattern; expected a header such as 'x = 3, y = 3'", name);
  if (!cells->may_be_whole())
    reject(
        "{}, line {}: the pattern stops before its last row and has no '!', so the file may be cut short; "
        "add the '!' if it is whole",
        name, number);
  Pattern pattern = cells->take();
  pattern.remarks.emplace_back("it does not end with '!', so it may be cut short");
  return pattern;
}

}  // namespace torus
