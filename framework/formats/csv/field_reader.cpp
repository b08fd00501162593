#include <algorithm>
#include <array>

#include "core/fail.hpp"
#include "core/memory.hpp"
#include "core/text.hpp"
#include "formats/csv/dialect.hpp"
#include "formats/csv/reader.hpp"
#include "formats/field_formats.hpp"

namespace torus {
namespace {

// A row without the empty cells at its ends.
struct FilledRow : CsvRow {
  std::size_t margin = 0, tail = 0;  // empty cells before and after it

  std::size_t size() const { return cells.size(); }
  std::string_view operator[](std::size_t column) const { return cells[column].text; }
};

bool read_filled(CsvReader& reader, FilledRow& row) {
  const auto filled = [](const CsvCell& cell) { return !cell.text.empty(); };
  while (reader.read(row)) {
    auto& cells = row.cells;
    row.tail = std::find_if(cells.rbegin(), cells.rend(), filled) - cells.rbegin();
    cells.resize(cells.size() - row.tail);
    const auto first = std::find_if(cells.begin(), cells.end(), filled);
    row.margin = first - cells.begin();
    cells.erase(cells.begin(), first);
    if (!cells.empty()) return true;
  }
  return false;
}

template <std::size_t Count>
bool is_among(std::string_view cell, const std::array<std::string_view, Count>& words) {
  return std::find(words.begin(), words.end(), lower_case(cell)) != words.end();
}

// A word, as opposed to a number, a mistyped one such as "1.5x", or the mark of a missing one.
bool is_label(std::string_view cell) {
  constexpr std::array<std::string_view, 5> missing{"na", "n/a", "#n/a", "null", "none"};
  const std::size_t first = cell.find_first_not_of("+-.");
  return first != std::string_view::npos && (cell[first] < '0' || cell[first] > '9') && cell[first] != '#' &&
         !cell_number(cell) && !is_among(cell, missing);
}

std::size_t labels_in(const FilledRow& row) {
  return std::count_if(row.cells.begin(), row.cells.end(), [](const CsvCell& c) { return is_label(c.text); });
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
  const auto is_number = [](const CsvCell& cell) { return cell_number(cell.text).has_value(); };
  const std::size_t numbers = std::count_if(row.cells.begin(), row.cells.end(), is_number);
  if (labels_in(row) > numbers) return true;
  if (row.size() == next.size() && labels_in(next) == 0) return false;
  const auto is_letter = [](char c) { return c >= 'A' && c <= 'z'; };
  return is_label(row[0]) || (numbers == 0 && std::any_of(row[0].begin(), row[0].end(), is_letter));
}

enum class IndexColumn { none, counted, free };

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

// Gathers the rows of numbers.
class Grid {
 public:
  Grid(const FilledRow& first, IndexColumn index, std::string_view name)
      : name_(name),
        index_(index),
        first_line_(first.line),
        margin_(first.margin),
        cells_(first.size()),
        first_index_(first[0] == "1" ? 1 : 0) {}

  void add(const FilledRow& row) {
    make_room(values_, values_.size() + row.size(), fmt::format("reading {}", name_));
    if (index_ == IndexColumn::counted && row[0] != std::to_string(first_index_ + rows_))
      reject(
          "{}, line {}: the first column looks like an index, but has '{}' where {} is due; save the file "
          "without an index",
          name_, row.line, excerpt(row[0]), first_index_ + rows_);
    for (std::size_t column = skipped(); column < row.size(); ++column) add_cell(row, column);
    if (row.margin != margin_)
      reject("{}, line {}: the first cell is empty; every node needs a value", name_,
             row.margin > margin_ ? row.line : first_line_);
    if (row.size() != cells_)
      reject("{}, line {}: {} values, but line {} has {}; every row needs the same number", name_, row.line,
             row.size() - skipped(), first_line_, cells_ - skipped());
    ++rows_;
  }

  Array finish(char separator) {
    marks_.require_unambiguous(separator, name_);
    std::vector<std::int64_t> shape{static_cast<std::int64_t>(cells_ - skipped())};
    if (rows_ > 1) shape.insert(shape.begin(), rows_);
    return {.shape = shape, .values = std::move(values_), .from_table = true};
  }

 private:
  std::size_t skipped() const { return index_ == IndexColumn::none ? 0 : 1; }

  void add_cell(const FilledRow& row, std::size_t column) {
    const auto value = cell_number(row[column]);
    if (!value)
      reject("{}, line {}, column {}: {}", name_, row.line, row.margin + column + 1,
             row[column].empty()
                 ? "the cell is empty; every node needs a value"
                 : fmt::format("'{}' is not a number; write it as in -1234.5 or 1e-3, or start the line with "
                               "# if it is a comment",
                               excerpt(row[column])));
    marks_.note(row[column], row.line);
    values_.push_back(*value);
  }

  std::string_view name_;
  IndexColumn index_;
  std::int64_t first_line_;
  std::size_t margin_, cells_;
  std::int64_t first_index_, rows_ = 0;
  DecimalMarks marks_;
  std::vector<double> values_;
};

}  // namespace

Array parse_field_csv(std::string_view bytes, std::string_view name) {
  require_memory(2 * std::ssize(bytes), fmt::format("reading {}", name));
  std::string text = decode_text(bytes, name);
  blank_out_remarks(text);
  const char separator = separator_of_numbers(text);
  CsvReader reader(text, separator, name);

  // What a row at the top is, shows only beside the next one.
  FilledRow row, next;
  if (!read_filled(reader, row)) reject("{} holds no numbers", name);
  bool has_next = read_filled(reader, next);
  IndexColumn index = IndexColumn::none;
  while (has_next && index == IndexColumn::none) {
    index = index_announced_by(row, next, separator);
    if (index == IndexColumn::none && !is_title(row, next) && !numbers_float_columns(row, next)) break;
    require_named_columns(row, next, name);
    std::swap(row, next);
    has_next = read_filled(reader, next);
  }

  Grid grid(row, index, name);
  grid.add(row);
  for (; has_next; has_next = read_filled(reader, next)) grid.add(next);
  return grid.finish(separator);
}

}  // namespace torus
