#include "formats/csv/dialect.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "core/fail.hpp"
#include "core/memory.hpp"
#include "core/text.hpp"
#include "formats/csv/reader.hpp"
#include "formats/numbers.hpp"

namespace torus {
namespace {

bool is_decimal_digit(char c) { return c >= '0' && c <= '9'; }

// Lines without words come first, and the longer before the shorter.
std::string_view line_of_numbers(std::string_view text) {
  const auto is_wordy = [](char c) { return c >= 'A' && c <= 'z' && c != 'e' && c != 'E' && c != 'D'; };
  std::string_view best, last;
  while (!text.empty()) {
    const std::string_view line = trimmed(take_line(text));
    if (line.empty() || is_csv_comment(line)) continue;
    last = line;
    if (line.size() >= best.size() && std::any_of(line.begin(), line.end(), is_decimal_digit) &&
        std::none_of(line.begin(), line.end(), is_wordy))
      best = line;
  }
  return best.empty() ? last : best;
}

// "1,234" and "-12.500", but neither "0,125" nor "1234,567".
bool could_group_thousands(std::string_view cell, std::size_t mark) {
  const std::size_t first = cell.find_first_of("0123456789");
  return first < mark && mark - first <= 3 && cell[first] != '0' && cell.size() == mark + 4 &&
         std::all_of(cell.end() - 3, cell.end(), is_decimal_digit);
}

// Takes out the marks of "1.234.567,8". Nothing if they do not stand between groups of three digits.
std::optional<std::string> without_grouping(std::string_view cell, char decimal_mark) {
  const char grouping = decimal_mark == ',' ? '.' : ',';
  std::string text(cell);
  const std::size_t first = text.find(grouping);
  if (first == std::string::npos) return text;
  if (!could_group_thousands(cell.substr(0, first + 4), first) || cell.find(decimal_mark) < first)
    return std::nullopt;
  std::size_t at = first;
  for (; at < text.size() && text[at] == grouping; at += 3) {
    if (std::min(text.find_first_not_of("0123456789", at + 1), text.size()) != at + 4) return std::nullopt;
    text.erase(at, 1);
  }
  if (text.find(grouping, at) != std::string::npos) return std::nullopt;
  return text;
}

const char* way_out_for(std::string_view cell, std::size_t column) {
  if (cell.starts_with('#'))
    return "it looks like a spreadsheet's error, so mend that cell. A comment has a space after its #";
  if (cell.find(',') != std::string_view::npos && cell.find('.') != std::string_view::npos)
    return "if one of its marks separates thousands, give --decimal point or --decimal comma";
  if (column == 0)
    return "write it as in -1234.5 or 1e-3, start a comment with #, or give --header yes or --index yes for "
           "labels";
  return "write it as in -1234.5 or 1e-3, or load one column of a table as FILE:NAME";
}

}  // namespace

LineList blank_out_remarks(std::string& text) {
  constexpr std::string_view number_characters = "0123456789+-.eED,;| \t";
  LineList remarks;
  std::int64_t number = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = take_line(rest);
    ++number;
    const std::size_t mark = line.find('#');
    if (mark == std::string_view::npos || line.find_first_not_of(number_characters) != mark ||
        trimmed(line.substr(0, mark)).empty() || !is_csv_comment(line.substr(mark)))
      continue;
    remarks.add(number, line.substr(mark));
    std::fill_n(&text[line.data() - text.data() + mark], line.size() - mark, ' ');
  }
  return remarks;
}

char separator_of_numbers(std::string_view text, std::optional<char> decimal_mark) {
  const std::string_view line = line_of_numbers(text);
  for (const char separator : {';', '|'})
    if (line.find(separator) != std::string_view::npos) return separator;
  // White space beside a comma, or inside quotes, only pads. Anywhere else it separates.
  char separator = ',';
  bool quoted = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '"') quoted = !quoted;
    if (quoted || (line[at] != ' ' && line[at] != '\t')) continue;
    const std::string_view gap = line.substr(at, line.find_first_not_of(" \t", at) - at);
    if (line[at - 1] != ',' && line[at + gap.size()] != ',') {
      if (std::count(gap.begin(), gap.end(), '\t') != 1) return ' ';
      separator = '\t';
    }
    at += gap.size() - 1;
  }
  // Beside decimal commas, a comma separates only where numbers are quoted. Otherwise a line is one cell.
  if (separator != ',' || decimal_mark != ',') return separator;
  const auto ends_quoted_number = [](char a, char b) { return is_decimal_digit(a) && b == '"'; };
  return std::adjacent_find(text.begin(), text.end(), ends_quoted_number) == text.end() ? ';' : ',';
}

std::string plain_spelling(std::string_view cell) {
  std::string text = lower_case(cell);
  if (std::any_of(text.begin(), text.end(), [](unsigned char c) { return c > 0x7F; })) {
    for (const char* dash : {"\u2212", "\u2010", "\u2011", "\u2012", "\u2013", "\u2014", "\uFE63", "\uFF0D"})
      boost::replace_all(text, dash, "-");
    boost::replace_all(text, "\u00A0", " ");
    for (const char plain : std::string_view("+.0123456789"))  // whose full-width forms lie in the same order
      boost::replace_all(text, std::string("\xEF\xBC") + static_cast<char>(0x60 + plain),
                         std::string(1, plain));
  }
  return std::string(trimmed(text));
}

std::optional<double> cell_number(std::string_view cell) {
  if (const auto plain = parse_number(cell)) return plain;
  std::string text = plain_spelling(cell);
  if (text == "true" || text == "false") return text == "true" ? 1 : 0;
  std::replace(text.begin(), text.end(), ',', '.');
  std::replace(text.begin(), text.end(), 'd', 'e');
  return parse_number(text);
}

void CellValues::add(std::string_view cell, std::int64_t line, std::size_t column) {
  const auto reject_cell = [&](const std::string& problem) {
    reject("{}, line {}, column {}: {}", name_, line, column + 1, problem);
  };
  if (cell.empty()) reject_cell("the cell is empty; every node needs a value");
  std::optional<std::string> ungrouped;
  if (decimal_mark_ && !(ungrouped = without_grouping(cell, *decimal_mark_)))
    reject_cell(fmt::format("'{}' is not a number with --decimal {}", excerpt(cell),
                            decimal_mark_ == ',' ? "comma" : "point"));
  const auto value = cell_number(ungrouped ? *ungrouped : cell);
  if (!value) reject_cell(fmt::format("'{}' is not a number; {}", excerpt(cell), way_out_for(cell, column)));
  note_mark(ungrouped ? *ungrouped : cell, line);
  if (values_.size() == values_.capacity())
    make_room(values_, values_.size() + 1, fmt::format("reading {}", name_));
  values_.push_back(*value);
}

Array CellValues::finish(char separator) {
  if (!decimal_mark_) require_unambiguous(separator);
  Array array{.values = std::move(values_)};
  if (comma_.line != 0) array.remarks.emplace_back("decimal commas");
  return array;
}

void CellValues::note_mark(std::string_view cell, std::int64_t line) {
  cell = trimmed(cell);
  const auto at = std::find_if(cell.begin(), cell.end(), [](char c) { return c == ',' || c == '.'; });
  if (at == cell.end()) {
    saw_unmarked_ = true;
    return;
  }
  Mark& mark = *at == ',' ? comma_ : dot_;
  if (mark.line == 0) mark = {line, excerpt(cell)};
  mark.surely_decimal = mark.surely_decimal || !could_group_thousands(cell, at - cell.begin());
}

void CellValues::require_unambiguous(char separator) const {
  if (comma_.line != 0 && dot_.line != 0)
    reject(
        "{}, line {}: '{}' has a comma, but '{}' on line {} has a dot; use one decimal mark, or give "
        "--decimal point or --decimal comma if the other separates thousands",
        name_, comma_.line, comma_.cell, dot_.cell, dot_.line);
  // Semicolons go with decimal commas. There it is the dots, as in 999;1.000, that may group thousands.
  const Mark& suspect = separator == ';' ? dot_ : comma_;
  if (suspect.line != 0 && !suspect.surely_decimal && (separator != ';' || saw_unmarked_))
    reject(
        "{}, line {}: '{}' is ambiguous, since its mark may be a decimal one or separate thousands; give "
        "--decimal point or --decimal comma",
        name_, suspect.line, suspect.cell);
}

}  // namespace torus
