// Counts, sizes and precisions as people type them.
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/split.hpp>
#include <charconv>
#include <cmath>
#include <limits>

#include "core/fail.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

namespace torus {
namespace {

static_assert(std::numeric_limits<long double>::digits >= 64, "a seed may not be rounded");

// Of "1e6" or "2.5E3" too. A number too large to hold is infinite.
std::optional<long double> whole_number(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  if (text.find_first_not_of("0123456789.eE+") != std::string_view::npos) return std::nullopt;
  // "1.0" is one, but "1.000" is a thousand in much of the world.
  const std::size_t mark = text.find_last_of(".eE");
  if (mark < text.size() && text[mark] == '.' && text.size() > mark + 2) return std::nullopt;
  long double number = HUGE_VALL;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (text.empty() || end != text.data() + text.size() || number != std::floor(number)) return std::nullopt;
  return number;
}

}  // namespace

std::uint64_t parse_count(std::string_view text, std::string_view what, std::uint64_t least,
                          std::uint64_t most) {
  const auto count = whole_number(text);
  if (!count) reject("{}: '{}' is not a whole number from {} to {}", what, excerpt(text), least, most);
  if (*count > most) reject("{}: {} is past the limit of {}", what, excerpt(text), most);
  if (*count < least) reject("{}: {} is too small; the least is {}", what, excerpt(text), least);
  return static_cast<std::uint64_t>(*count);
}

Size parse_size(std::string_view text, std::string_view what) {
  std::vector<std::string> sides;
  boost::split(sides, boost::replace_all_copy(std::string(text), "×", "x"), boost::is_any_of("xX*"));
  if (sides.size() > 3 || !std::all_of(sides.begin(), sides.end(), whole_number))
    reject("{}: '{}' is not a size; give one to three whole sides, as in 100, 100x100 or 25x20x20", what,
           excerpt(text));
  Size size{.dimensions = static_cast<int>(sides.size())};
  for (int axis = 0; axis < size.dimensions; ++axis) {
    const auto side = static_cast<std::int64_t>(parse_count(trimmed(sides[axis]), what, 1, limits::side));
    if (side > limits::nodes / size.volume())
      reject("{}: {} is past the limit of {} nodes", what, excerpt(text), limits::nodes);
    size.sides[axis] = side;
  }
  return size;
}

std::string to_string(const Size& size) {
  const std::array sides{size.sides.x, size.sides.y, size.sides.z};
  return fmt::to_string(fmt::join(sides.begin(), sides.begin() + std::clamp(size.dimensions, 1, 3), "x"));
}

Precision parse_precision(std::string_view text, std::string_view what) {
  require_one_of(text, {"f32", "f64"}, what);
  return text == "f32" ? Precision::f32 : Precision::f64;
}

}  // namespace torus
