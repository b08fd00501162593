#include "measure/row.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/numbers.hpp"

namespace torus::measure {

const std::string& text_in(const Row& row, std::string_view column) {
  static const std::string nothing;
  const auto cell = row.find(std::string(column));
  return cell == row.end() ? nothing : cell->second;
}

std::optional<double> number_in(const Row& row, const std::string& column) {
  const std::optional<double> value = parse_number(text_in(row, column));
  return value && std::isfinite(*value) ? value : std::nullopt;
}

std::string measured_text(double value) { return std::isfinite(value) ? fmt::format("{:.6g}", value) : ""; }

std::string fill_in(std::string_view pattern, const Row& row) {
  if (pattern.find('{') == std::string_view::npos) return text_in(row, pattern);
  std::string text;
  for (const std::string& column : columns_in(pattern)) {
    const std::size_t open = std::min(pattern.find('{'), pattern.size());
    text.append(pattern.substr(0, open)).append(text_in(row, column));
    pattern.remove_prefix(std::min(open + column.size() + 2, pattern.size()));
  }
  // An empty last cell takes its separator with it.
  text.append(pattern);
  return text.substr(0, text.find_last_not_of(", ") + 1);
}

std::vector<std::string> columns_in(std::string_view pattern) {
  std::size_t open = pattern.find('{');
  if (open == std::string_view::npos) return {std::string(pattern)};
  std::vector<std::string> columns;
  for (; open != std::string_view::npos; open = pattern.find('{', open + 1)) {
    columns.emplace_back(pattern.substr(open + 1, pattern.find('}', open) - open - 1));
  }
  return columns;
}

}  // namespace torus::measure
