#include "formats/csv/named_column.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/fail.hpp"
#include "core/text.hpp"
#include "formats/csv/dialect.hpp"
#include "formats/csv/labels.hpp"

namespace torus {
namespace {

constexpr int most_titles = 100;

// "m/s2", but not "about 1.5".
bool is_unit(std::string_view cell) {
  return is_label(cell) && !cell_number(cell.substr(cell.rfind(' ') + 1));
}

bool looks_like_total(const FilledRow& row) {
  const std::string first = lower_case(row[0]);
  return first.starts_with("total") || first == "sum" || first == "mean" || first == "average";
}

class ColumnReader {
 public:
  ColumnReader(std::string_view text, char separator, std::string_view name, const Reading& reading)
      : rows_(text, separator, name),
        name_(name),
        separator_(separator),
        reading_(reading),
        asked_(!reading.part.empty()),
        wanted_(asked_ ? reading.part : reading.field) {}

  // Whether a row at the top names the column, and is as wide as the rows below.
  bool find_header() {
    for (int seen = 0; seen < most_titles && rows_.read(row_); ++seen) {
      if (names_column(row_)) {
        header_ = row_;
        return rows_.read(row_) && spans_values();
      }
      if (labels_in(row_) == 0) return find_header_in_comment();
      if (numbers_in(row_) == 0 && row_.size() >= widest_labels_.size()) widest_labels_ = names_in(row_);
      titles_.add(row_.line, row_.text());
    }
    return false;
  }

  std::size_t width() const { return header_.size(); }
  const std::vector<std::string>& widest_labels() const { return widest_labels_; }

  Array read() {
    std::vector<std::string> names = names_in(header_);
    const std::size_t column =
        std::find(names.begin(), names.end(), wanted_) - names.begin() + header_.margin;
    if (std::erase(names, wanted_) > 1)
      reject("{}, line {}: two columns are named '{}'; rename one", name_, header_.line, excerpt(wanted_));
    const bool has_units = numbers_in(row_) == 0 && is_unit(cell_in(column));
    if (has_units) titles_.add(row_.line, row_.text());
    if (has_units && !rows_.read(row_)) reject("{} holds no numbers", name_);

    CellValues values(name_, reading_.decimal_mark);
    LineList totals;
    for (bool more = true; more;) {
      if (looks_like_total(row_)) totals.add(row_.line, row_.text());
      values.add(cell_in(column), row_.line, column);
      if ((more = rows_.read(row_))) rows_.require_no_gap_before(row_);
    }
    Array array = values.finish(separator_);
    array.shape = {std::ssize(array.values), 1};
    array.is_named_column = true;
    array.remarks.insert(array.remarks.begin(),
                         fmt::format("column '{}' of the header on line {}", excerpt(wanted_), header_.line));
    if (!names.empty())
      array.remarks.push_back(
          fmt::format("left out '{}'", excerpt(fmt::to_string(fmt::join(names, "', '")))));
    if (row_names_) array.remarks.emplace_back("index in the first column");
    totals.report("a node was given what may be a total", array.remarks);
    titles_.report("title", array.remarks);
    rows_.report(array.remarks);
    return array;
  }

 private:
  static std::vector<std::string> names_in(const FilledRow& row) {
    std::vector<std::string> names(row.size());
    std::transform(row.cells.begin(), row.cells.end(), names.begin(),
                   [](const CsvCell& c) { return c.text; });
    return names;
  }

  // "B,300" above a grid is a fact about it, and no header, unless the user says that it is.
  bool names_column(const FilledRow& row) const {
    const auto is_wanted = [&](const CsvCell& cell) { return cell.text == wanted_; };
    return std::any_of(row.cells.begin(), row.cells.end(), is_wanted) &&
           (asked_ || reading_.header.value_or(false) || numbers_in(row) == 0);
  }

  // numpy.savetxt writes its header as a comment. One with spaces between its words may well be prose.
  bool find_header_in_comment() {
    const CsvRow& comment = rows_.last_comment();
    if (comment.cells.empty() || (separator_ == ' ' && !asked_)) return false;
    if (!FilledRows(comment.cells[0].text.substr(1), separator_, name_).read(header_)) return false;
    header_.line = comment.line;
    return names_column(header_) && spans_values();
  }

  bool spans_values() {
    const bool one_short = header_.end() + 1 == row_.end();
    if (one_short && (has_row_names(header_, row_) || reading_.index.value_or(false))) ++header_.margin;
    row_names_ = header_.margin > row_.margin;
    return is_as_wide(row_);
  }

  bool is_as_wide(const FilledRow& row) const {
    return row.end() <= header_.end() && header_.end() <= row.end() + row.tail;
  }

  std::string_view cell_in(std::size_t column) const {
    // Between spaces an empty cell leaves no trace, and the later ones would move up.
    if (!is_as_wide(row_) || (separator_ == ' ' && row_.end() != header_.end()))
      reject("{}, line {}: {} cells, but the header on line {} calls for {}", name_, row_.line, row_.end(),
             header_.line, header_.end());
    return column >= row_.margin && column < row_.end() ? row_[column - row_.margin] : "";
  }

  FilledRows rows_;
  std::string_view name_;
  char separator_;
  const Reading& reading_;
  bool asked_, row_names_ = false;
  std::string wanted_;
  FilledRow header_, row_;
  LineList titles_;
  std::vector<std::string> widest_labels_;
};

// Under the wrong separator, even quotes may be out of place.
bool finds_header(ColumnReader& reader) {
  try {
    return reader.find_header();
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::bad_input) throw;
    return false;
  }
}

}  // namespace

std::optional<Array> read_named_column(std::string_view text, char separator, std::string_view name,
                                       const Reading& reading) {
  const bool asked = !reading.part.empty();
  if (asked && !reading.header.value_or(true))
    reject("{}: ':{}' names a column of the header, so it cannot go with --header no", name,
           excerpt(reading.part));
  if (!asked && (reading.field.empty() || !reading.header.value_or(true))) return std::nullopt;
  std::vector<std::string> known;
  // Text in other columns may hide the separator, but the header shows it.
  for (const char tried : {separator, ',', ';', '\t', ' '}) {
    ColumnReader reader(text, tried, name, reading);
    if (finds_header(reader) && (asked || tried == separator || reader.width() > 1)) return reader.read();
    if (reader.widest_labels().size() > known.size() && (tried != ' ' || tried == separator))
      known = reader.widest_labels();
  }
  if (!asked) return std::nullopt;
  if (!known.empty()) require_one_of(reading.part, known, fmt::format("the column of {}", name));
  reject("{} has no header that names a column '{}' and is as wide as the rows below it", name,
         excerpt(reading.part));
}

}  // namespace torus
