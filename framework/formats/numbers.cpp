#include "formats/numbers.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace torus {

std::string format_number(double value, Precision precision) {
  if (std::isnan(value)) return "nan";
  if (precision == Precision::f64) return fmt::format("{}", value);
  // Most readers go by way of a double. That rounds twice, and the rare float that it changes gets more
  // digits.
  const auto narrow = static_cast<float>(value);
  std::string digits = fmt::format("{}", narrow);
  if (static_cast<float>(parse_number(digits).value_or(0)) != narrow) digits = fmt::format("{:.8g}", narrow);
  return digits;
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

}  // namespace torus
