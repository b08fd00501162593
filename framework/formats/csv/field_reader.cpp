// A CSV file as a field: a grid of numbers, or one column of a table.
#include "core/fail.hpp"
#include "core/memory.hpp"
#include "core/text.hpp"
#include "formats/csv/dialect.hpp"
#include "formats/csv/labels.hpp"
#include "formats/csv/named_column.hpp"
#include "formats/field_formats.hpp"

namespace torus {
namespace {

// Gathers the rows of numbers.
class Grid {
 public:
  Grid(const Heading& heading, std::string_view name, const Reading& reading)
      : name_(name),
        index_(heading.index),
        first_(heading.first_rows.front()),
        values_(name, reading.decimal_mark) {
    if (first_.size() == skipped()) reject("{} has no column beside its index; leave out --index yes", name);
  }

  void add(const FilledRow& row) {
    const std::int64_t due = (first_[0] == "1" ? 1 : 0) + rows_;
    if (index_ == IndexColumn::counted && row[0] != std::to_string(due))
      reject(
          "{}, line {}: the first column looks like an index, but has '{}' where {} is due; give --index yes "
          "or --index no",
          name_, row.line, excerpt(row[0]), due);
    for (std::size_t column = skipped(); column < row.size(); ++column)
      values_.add(row[column], row.line, row.margin + column);
    if (row.margin != first_.margin)
      reject("{}, line {}: the first cell is empty; every node needs a value{}", name_,
             row.margin > first_.margin ? row.line : first_.line,
             row.margin > first_.margin
                 ? ""
                 : ". If the first row and column are labels, give --header yes --index yes");
    if (row.size() != first_.size())
      reject("{}, line {}: {} values, but line {} has {}; every row needs the same number", name_, row.line,
             row.size() - skipped(), first_.line, first_.size() - skipped());
    pairs_of_digits_ = pairs_of_digits_ && row.size() == 2 && !row.cells[1].quoted &&
                       row[1].data() == row[0].data() + row[0].size() + 1 &&
                       row[1].find_first_not_of("0123456789") == std::string_view::npos;
    ++rows_;
  }

  // As in "1,5" and "2,25".
  bool could_be_one_column() const { return pairs_of_digits_ && !values_.saw_marks(); }

  Array finish(char separator) {
    Array array = values_.finish(separator);
    array.shape = {static_cast<std::int64_t>(first_.size() - skipped())};
    if (rows_ > 1) array.shape.insert(array.shape.begin(), rows_);
    return array;
  }

 private:
  std::size_t skipped() const { return index_ == IndexColumn::none ? 0 : 1; }

  std::string_view name_;
  IndexColumn index_;
  const FilledRow& first_;
  CellValues values_;
  std::int64_t rows_ = 0;
  bool pairs_of_digits_ = true;
};

Array read_grid(std::string_view text, char separator, std::string_view name, const Reading& reading) {
  FilledRows rows(text, separator, name);
  const Heading heading = read_heading(rows, separator, name, reading);
  Grid grid(heading, name, reading);
  for (const FilledRow& row : heading.first_rows) {
    if (&row != &heading.first_rows.front()) rows.require_no_gap_before(row);
    grid.add(row);
  }
  for (FilledRow row; rows.read(row); grid.add(row)) rows.require_no_gap_before(row);

  Array array = grid.finish(separator);
  const bool has_index = heading.index != IndexColumn::none;
  array.may_have_header = !reading.header;
  array.may_have_index = !reading.index && !has_index;
  heading.titles.report("title", array.remarks);
  heading.header.report("header", array.remarks);
  if (has_index) array.remarks.emplace_back("index in the first column");
  rows.report(array.remarks);
  constexpr int tall = 10;  // rows for each column, from which a grid looks more like a table
  if (heading.has_header() && array.shape.size() == 2 && array.shape[1] > 1 &&
      array.shape[0] >= tall * array.shape[1])
    array.remarks.push_back(
        fmt::format("all columns were read ({} loads one)", shell_quoted(fmt::format("{}:NAME", name))));
  if (separator == ',' && !reading.decimal_mark && !heading.has_header() && grid.could_be_one_column())
    array.remarks.emplace_back("commas separate the cells (--decimal comma reads each line as one number)");
  return array;
}

// A grid's header may hold the field's name by chance, as a spreadsheet's A, B, C does.
std::shared_ptr<Array> grid_if_sound(std::string_view text, char separator, std::string_view name,
                                     const Reading& reading) {
  try {
    return std::make_shared<Array>(read_grid(text, separator, name, reading));
  } catch (const Error& error) {
    if (error.kind() == Error::Kind::interrupted) throw;
    return nullptr;
  }
}

}  // namespace

Array parse_field_csv(std::string_view bytes, std::string_view name, const Reading& reading) {
  require_memory(2 * std::ssize(bytes), fmt::format("reading {}", name));
  std::string text = decode_text(bytes, name);
  const LineList line_ends = blank_out_remarks(text);
  const char separator = separator_of_numbers(text, reading.decimal_mark);
  std::optional<Array> array = read_named_column(text, separator, name, reading);
  if (!array) array = read_grid(text, separator, name, reading);
  line_ends.report("comment after the values", array->remarks);
  if (array->is_named_column && reading.part.empty()) {
    const std::shared_ptr<Array> whole = grid_if_sound(text, separator, name, reading);
    if (whole) line_ends.report("comment after the values", whole->remarks);
    array->whole_table = whole;
  }
  return std::move(*array);
}

}  // namespace torus
