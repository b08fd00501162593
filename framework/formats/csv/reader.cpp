#include "formats/csv/reader.hpp"

#include <algorithm>
#include <array>

#include "core/fail.hpp"
#include "core/interrupt.hpp"
#include "core/text.hpp"

namespace torus {

bool is_csv_comment(std::string_view line) {
  line = trimmed(line);
  constexpr std::array error_values{"#N/A", "#NAME?", "#NUM!", "#DIV/0!", "#VALUE!", "#REF!", "#NULL!"};
  const auto begins_line = [&](const char* value) { return line.starts_with(value); };
  if (line.starts_with('#')) return std::none_of(error_values.begin(), error_values.end(), begins_line);
  return line.starts_with("//") || line.starts_with('%');
}

std::int64_t skip_empty_lines(std::string_view& text) {
  std::int64_t count = 0;
  for (std::string_view rest = text; !rest.empty(); text = rest, ++count)
    if (const std::string_view line = trimmed(take_line(rest)); !line.empty() && !is_csv_comment(line)) break;
  return count;
}

bool CsvReader::read(CsvRow& row) {
  throw_if_interrupted();
  line_ += skip_empty_lines(rest_);
  if (rest_.empty()) return false;
  row.line = line_;
  row.cells.clear();
  for (;;) {
    skip_padding();
    row.cells.push_back(rest_.starts_with('"') ? read_quoted_cell() : read_plain_cell());
    if (at_line_end()) return true;
    rest_.remove_prefix(1);
  }
}

void CsvReader::skip_padding() {
  while (rest_.starts_with(' ') || (rest_.starts_with('\t') && separator_ != '\t')) rest_.remove_prefix(1);
}

CsvCell CsvReader::read_plain_cell() {
  const auto end =
      std::find_if(rest_.begin(), rest_.end(), [&](char c) { return c == '\n' || is_separator(c); });
  const std::string_view text(rest_.begin(), end);
  rest_.remove_prefix(text.size());
  return {trimmed(text), false};
}

CsvCell CsvReader::read_quoted_cell() {
  std::size_t end = rest_.find('"', 1);
  while (end != std::string_view::npos && rest_.substr(end).starts_with("\"\""))
    end = rest_.find('"', end + 2);
  if (end == std::string_view::npos) reject("{}, line {}: a quote is opened and never closed", name_, line_);
  const std::string_view text = rest_.substr(1, end - 1);
  line_ += std::count(text.begin(), text.end(), '\n');
  rest_.remove_prefix(end + 1);
  if (const CsvCell after = read_plain_cell(); !after.text.empty())
    reject("{}, line {}: '{}' follows a closing quote; a quote inside a cell is written twice", name_, line_,
           excerpt(after.text));
  return {text, true};
}

}  // namespace torus
