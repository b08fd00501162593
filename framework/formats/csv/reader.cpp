#include "formats/csv/reader.hpp"

#include <algorithm>
#include <array>

#include "core/fail.hpp"
#include "core/interrupt.hpp"
#include "core/text.hpp"

namespace torus {

namespace {

// In every language an error value is # and capitals. Most end in ! or ?, or hold a slash; the others are
// known by name, or by a number in the next cell.
bool begins_with_error_value(std::string_view line) {
  const std::string_view cell = line.substr(0, line.find_first_of(",;|\t ")), rest = line.substr(cell.size());
  const auto belongs = [](unsigned char c) {
    return (c >= 'A' && c <= 'Z') || c > 0x7F ||
           std::string_view("#/0_!?").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (cell.size() < 3 || cell[1] == '0' || !std::all_of(cell.begin(), cell.end(), belongs)) return false;
  const bool more_cells = !rest.empty() && rest.front() != ' ';
  const std::string_view next = rest.substr(std::min(rest.find_first_not_of(",;|\t +-.\""), rest.size()));
  const bool number_follows = next.find_first_of("0123456789") == 0;
  constexpr std::array names{"#NV", "#YOK", "#HIÁNYZIK", "#NENÍ_K_DISPOZICI", "#NEDOSTUPNÝ", "#GETTING_DATA"};
  const bool sure = cell.ends_with('!') || cell.ends_with('?') || cell.find('/') != std::string_view::npos ||
                    std::find(names.begin(), names.end(), cell) != names.end();
  if (!sure) return more_cells && number_follows;
  return rest.empty() || more_cells || number_follows || next.starts_with('#');
}

}  // namespace

bool is_csv_comment(std::string_view line) {
  line = trimmed(line);
  if (line.starts_with('#')) return !begins_with_error_value(line);
  return line.starts_with("//") || line.starts_with('%');
}

bool CsvReader::read(CsvRow& row) {
  throw_if_interrupted();
  skip_empty_lines();
  if (rest_.empty()) return false;
  row.line = line_;
  row.cells.clear();
  for (;;) {
    skip_padding();
    row.cells.push_back(rest_.starts_with('"') ? read_quoted_cell() : read_plain_cell());
    if (at_line_end()) break;
    rest_.remove_prefix(1);
  }
  take_line(rest_);
  ++line_;
  return true;
}

void CsvReader::skip_empty_lines() {
  for (std::string_view after = rest_; !after.empty(); rest_ = after, ++line_) {
    const std::string_view line = take_line(after);
    if (!trimmed(line).empty() && !is_csv_comment(line)) return;
    if (on_passing) on_passing(line_, line);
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
