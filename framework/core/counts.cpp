// Counts, sizes and precisions as people type them.
#include <algorithm>
#include <charconv>

#include "core/fail.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

namespace torus {
namespace {

bool all_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

// The plain digits of "1e6" or "2.5E3". A double would round seeds and round numbers past 2^53.
std::optional<std::string> digits_of_whole_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  std::int64_t zeros = 0;
  if (const std::size_t e = text.find_first_of("eE"); e != std::string_view::npos) {
    std::string_view exponent = text.substr(e + 1);
    if (exponent.starts_with('+')) exponent.remove_prefix(1);
    if (!all_digits(exponent)) return std::nullopt;
    zeros = 100;  // too large for any count; from_chars leaves it on overflow
    std::from_chars(exponent.data(), exponent.data() + exponent.size(), zeros);
    text = text.substr(0, e);
  }
  std::string digits(text);
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    zeros -= static_cast<std::int64_t>(digits.size() - point);
  }
  if (!all_digits(digits)) return std::nullopt;
  // "1.0" is one, but "1.000" is a thousand in much of the world.
  if (zeros == -1 && digits.size() > 1 && digits.back() == '0') return digits.erase(digits.size() - 1);
  if (zeros < 0) return std::nullopt;
  return digits.append(static_cast<std::size_t>(std::min<std::int64_t>(zeros, 100)), '0');
}

std::vector<std::string_view> sides_in(std::string_view text) {
  constexpr std::string_view times_sign = "×";
  std::vector<std::string_view> sides;
  std::size_t start = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool wide = text.substr(at).starts_with(times_sign);
    if (!wide && text[at] != 'x' && text[at] != 'X' && text[at] != '*') continue;
    sides.push_back(trimmed(text.substr(start, at - start)));
    start = at + (wide ? times_sign.size() : 1);
  }
  sides.push_back(trimmed(text.substr(start)));
  return sides;
}

}  // namespace

std::uint64_t parse_count(std::string_view text, std::string_view what, std::uint64_t least,
                          std::uint64_t most) {
  const auto digits = digits_of_whole_number(trimmed(text));
  if (!digits) reject("{}: '{}' is not a whole number from {} to {}", what, excerpt(text), least, most);
  std::uint64_t count = 0;
  const auto parsed = std::from_chars(digits->data(), digits->data() + digits->size(), count);
  if (parsed.ec != std::errc{} || count > most)
    reject("{}: {} is past the limit of {}", what, excerpt(text), most);
  if (count < least) reject("{}: {} is too small; the least is {}", what, excerpt(text), least);
  return count;
}

Size parse_size(std::string_view text, std::string_view what) {
  const std::vector<std::string_view> sides = sides_in(text);
  const auto is_whole = [](std::string_view side) { return digits_of_whole_number(side).has_value(); };
  if (sides.size() > 3 || !std::all_of(sides.begin(), sides.end(), is_whole))
    reject("{}: '{}' is not a size; give one to three whole sides, as in 100, 100x100 or 25x20x20", what,
           excerpt(text));
  Size size{.dimensions = static_cast<int>(sides.size())};
  for (int axis = 0; axis < size.dimensions; ++axis) {
    const auto side = static_cast<std::int64_t>(parse_count(sides[axis], what, 1, limits::side));
    if (side > limits::nodes / size.volume())
      reject("{}: {} is past the limit of {} nodes", what, excerpt(text), limits::nodes);
    size.sides[axis] = side;
  }
  return size;
}

Precision parse_precision(std::string_view text, std::string_view what) {
  require_one_of(text, {"f32", "f64"}, what);
  return text == "f32" ? Precision::f32 : Precision::f64;
}

}  // namespace torus
