#include "formats/csv/dialect.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "core/fail.hpp"
#include "core/text.hpp"
#include "formats/csv/reader.hpp"
#include "formats/numbers.hpp"

namespace torus {
namespace {

bool is_decimal_digit(char c) { return c >= '0' && c <= '9'; }

// Lines without words come first, and the longer before the shorter.
std::string_view line_of_numbers(std::string_view text) {
  const auto is_wordy = [](char c) { return c >= 'A' && c <= 'z' && c != 'e' && c != 'E'; };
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

}  // namespace

void blank_out_remarks(std::string& text) {
  constexpr std::string_view number_characters = "0123456789+-.eE,;| \t";
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = take_line(rest);
    const std::size_t mark = line.find('#');
    if (mark != std::string_view::npos && line.find_first_not_of(number_characters) == mark &&
        is_csv_comment(line.substr(mark)))
      std::fill_n(&text[line.data() - text.data() + mark], line.size() - mark, ' ');
  }
}

char separator_of_numbers(std::string_view text) {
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
  return separator;
}

std::optional<double> cell_number(std::string_view cell) {
  if (const auto plain = parse_number(cell)) return plain;
  std::string text = lower_case(trimmed(cell));
  if (text == "true" || text == "false") return text == "true" ? 1 : 0;
  boost::replace_all(text, "\u2212", "-");
  std::replace(text.begin(), text.end(), ',', '.');
  return parse_number(text);
}

void DecimalMarks::note(std::string_view cell, std::int64_t line) {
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

void DecimalMarks::require_unambiguous(char separator, std::string_view name) const {
  if (comma_.line != 0 && dot_.line != 0)
    reject(
        "{}, line {}: '{}' has a comma, but '{}' on line {} has a dot; use one decimal mark, and no "
        "thousands separators",
        name, comma_.line, comma_.cell, dot_.cell, dot_.line);
  // Semicolons go with decimal commas. There it is the dots, as in 999;1.000, that may group thousands.
  const Mark& suspect = separator == ';' ? dot_ : comma_;
  if (suspect.line != 0 && !suspect.surely_decimal && (separator != ';' || saw_unmarked_))
    reject(
        "{}, line {}: '{}' is ambiguous, since its mark may be a decimal one or separate thousands; save "
        "the file with commas between cells, decimal points and no thousands separators",
        name, suspect.line, suspect.cell);
}

}  // namespace torus
