#include "formats/csv/labels.hpp"

#include <algorithm>
#include <array>

#include "core/fail.hpp"
#include "core/text.hpp"
#include "formats/csv/dialect.hpp"

namespace torus {
namespace {

template <std::size_t Count>
bool is_among(std::string_view cell, const std::array<std::string_view, Count>& words) {
  return std::find(words.begin(), words.end(), lower_case(cell)) != words.end();
}

// Also a spreadsheet's error values: #N/A, and LibreOffice's Err:502, whose word is translated.
bool marks_missing_value(std::string_view cell) {
  constexpr std::array<std::string_view, 4> missing{"na", "n/a", "null", "none"};
  const std::size_t colon = cell.find(':');
  const bool is_error_code = colon != std::string_view::npos && colon + 4 == cell.size() &&
                             cell.find(' ') > colon && cell[colon + 1] == '5' &&
                             cell_number(cell.substr(colon + 1));
  return cell.starts_with('#') || is_error_code || is_among(cell, missing);
}

// 0, 1, 2, ... or 1, 2, 3, ..., from that column on.
bool counts_columns(const FilledRow& row, std::size_t from) {
  if (from >= row.size()) return false;
  const std::size_t first = row[from] == "1" ? 1 : 0;
  for (std::size_t column = from; column < row.size(); ++column)
    if (row[column] != std::to_string(first + column - from)) return false;
  return true;
}

// A row of numbers with one typing mistake is not a title: dropping it would move the others up.
bool is_title(const FilledRow& row, const FilledRow& next) {
  const std::size_t numbers = numbers_in(row);
  if (labels_in(row) > numbers) return true;
  if (row.size() == next.size() && labels_in(next) == 0) return false;
  const auto is_letter = [](char c) { return c >= 'A' && c <= 'z'; };
  return is_label(row[0]) || (numbers == 0 && !marks_missing_value(row[0]) &&
                              std::any_of(row[0].begin(), row[0].end(), is_letter));
}

// Coordinates, as of a table of f(x, y): they rise, and both axes start from the same value.
bool holds_coordinates(const FilledRow& header, const FilledRow& next) {
  const auto falls = [](const CsvCell& a, const CsvCell& b) {
    return !(cell_number(a.text) < cell_number(b.text));
  };
  return header.size() > 1 && numbers_in(header) == header.size() &&
         cell_number(header[0]) == cell_number(next[0]) &&
         std::adjacent_find(header.cells.begin(), header.cells.end(), falls) == header.cells.end();
}

// Whether `header` shows that the first column of `next` is an index, as pandas and R write it.
IndexColumn index_announced_by(const FilledRow& header, const FilledRow& next, char separator) {
  if (next.size() < 2 || !cell_number(next[next.size() - 1])) return IndexColumn::none;
  const bool starts_a_count = next[0] == "0" || next[0] == "1";
  const bool corner_is_empty =
      header.size() + 1 == next.size() && (header.margin == next.margin + 1 || separator == ' ');
  if (corner_is_empty && separator != ' ' && labels_in(header) == header.size()) return IndexColumn::free;
  if (corner_is_empty && counts_columns(header, 0)) {
    if (is_label(next[0])) return IndexColumn::free;
    if (starts_a_count) return IndexColumn::counted;
  }
  if (corner_is_empty && separator != ' ' && holds_coordinates(header, next)) return IndexColumn::free;
  if (has_row_names(header, next)) return IndexColumn::free;
  constexpr std::array<std::string_view, 4> index_names{"index", "unnamed: 0", "row", "id"};
  const bool corner_is_named = header.size() == next.size() &&
                               (is_among(header[0], index_names) ||
                                (is_label(header[0]) && header.size() > 2 && counts_columns(header, 1)));
  return corner_is_named && starts_a_count ? IndexColumn::counted : IndexColumn::none;
}

// pandas without its index still numbers the columns. That shows beside floats that it spells as "2.0".
bool numbers_float_columns(const FilledRow& header, const FilledRow& next) {
  const auto has_dot = [](const CsvCell& cell) { return cell.text.find('.') != std::string_view::npos; };
  const auto is_whole = [](const CsvCell& cell) { return cell.text.ends_with(".0"); };
  return header.size() == next.size() && header.size() > 1 && header[0] == "0" && counts_columns(header, 0) &&
         std::all_of(next.cells.begin(), next.cells.end(), has_dot) &&
         std::any_of(next.cells.begin(), next.cells.end(), is_whole);
}

// Empty cells at a row's end are only padding, unless the header has a name for them.
void require_named_columns(const FilledRow& header, const FilledRow& next, std::string_view name) {
  if (labels_in(next) == 0 && header.size() > next.size() && header.size() == next.size() + next.tail)
    reject("{}, line {}: the column '{}' is empty; every node needs a value", name, next.line,
           excerpt(header[next.size()]));
}

enum class Role { values, title, header };

// What a row at the top is shows only beside the next one.
Role role_of(const FilledRow& row, const FilledRow& next, const Heading& so_far, const Reading& reading) {
  const bool indexed = reading.index.value_or(false), lacks_corner = indexed && row.size() + 1 == next.size();
  const bool spans_values = row.end() == next.end() || lacks_corner || so_far.index != IndexColumn::none;
  const bool named_values =
      indexed && row.size() == next.size() && numbers_in(row) + 1 >= row.size() && numbers_in(row) > 0;
  const bool labels = so_far.index != IndexColumn::none || (lacks_corner && row.end() == next.end()) ||
                      (is_title(row, next) && !named_values) || numbers_float_columns(row, next);
  if (!labels) return reading.header.value_or(false) && !so_far.has_header() ? Role::header : Role::values;
  if (!spans_values) return Role::title;
  return reading.header.value_or(true) ? Role::header : Role::values;
}

}  // namespace

bool is_label(std::string_view cell) {
  const std::string text = plain_spelling(cell);
  const std::size_t first = text.find_first_not_of("+-.");
  return first != std::string::npos && (text[first] < '0' || text[first] > '9') && text[first] != '#' &&
         !cell_number(cell) && !marks_missing_value(text);
}

std::size_t labels_in(const FilledRow& row) {
  return std::count_if(row.cells.begin(), row.cells.end(), [](const CsvCell& c) { return is_label(c.text); });
}

std::size_t numbers_in(const FilledRow& row) {
  return std::count_if(row.cells.begin(), row.cells.end(),
                       [](const CsvCell& c) { return cell_number(c.text); });
}

bool has_row_names(const FilledRow& header, const FilledRow& next) {
  const auto is_quoted = [](const CsvCell& cell) { return cell.quoted; };
  return header.size() + 1 == next.size() && labels_in(header) == header.size() && header.cells[0].quoted &&
         next.cells[0].quoted && next[0].find(',') == std::string_view::npos &&
         !std::all_of(next.cells.begin(), next.cells.end(), is_quoted);
}

Heading read_heading(FilledRows& rows, char separator, std::string_view name, const Reading& reading) {
  Heading heading;
  FilledRow row, next;
  if (!rows.read(row)) reject("{} holds no numbers", name);
  bool has_next = rows.read(next);
  while (has_next && heading.index == IndexColumn::none) {
    if (reading.header.value_or(true)) heading.index = index_announced_by(row, next, separator);
    const Role role = role_of(row, next, heading, reading);
    if (role == Role::values) break;
    require_named_columns(row, next, name);
    (role == Role::header ? heading.header : heading.titles).add(row.line, row.text());
    std::swap(row, next);
    has_next = rows.read(next);
  }
  if (heading.header.count() > 1 && !has_next && labels_in(row) > 0 && !reading.index)
    reject(
        "{} has text in every row, so it is no grid of numbers; load one of its columns as {}, or give "
        "--index yes",
        name, shell_quoted(fmt::format("{}:NAME", name)));
  if (reading.header.value_or(false) && !heading.has_header())
    reject("{} has no row below its header; leave out --header yes", name);
  if (reading.index) heading.index = *reading.index ? IndexColumn::free : IndexColumn::none;
  heading.first_rows.push_back(std::move(row));
  if (has_next) heading.first_rows.push_back(std::move(next));
  return heading;
}

}  // namespace torus
