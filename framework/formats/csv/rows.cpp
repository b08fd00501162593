#include "formats/csv/rows.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "core/fail.hpp"
#include "core/text.hpp"

namespace torus {

void LineList::add(std::int64_t line, std::string_view text) {
  constexpr int most_shown = 3;
  if (++count_ > most_shown) return;
  shown_.push_back(text.empty() ? std::to_string(line) : fmt::format("{} ('{}')", line, excerpt(text)));
}

void LineList::report(std::string_view kind, Remarks& remarks) const {
  if (count_ == 0) return;
  const std::int64_t more = count_ - std::ssize(shown_);
  remarks.push_back(fmt::format("{} on line{} {}{}", kind, count_ > 1 ? "s" : "", fmt::join(shown_, ", "),
                                more > 0 ? fmt::format(" and {} more", more) : ""));
}

std::string FilledRow::text() const {
  constexpr std::size_t most_cells = 50;  // more than any excerpt shows
  std::string joined;
  for (std::size_t column = 0; column < std::min(size(), most_cells); ++column)
    joined.append(column == 0 ? "" : " ").append(cells[column].text);
  return joined;
}

FilledRows::FilledRows(std::string_view text, char separator, std::string_view name)
    : reader_(text, separator, name), name_(name), separator_(separator) {
  reader_.on_passing = [this](std::int64_t line, std::string_view passed) { pass_over(line, passed); };
}

bool FilledRows::read(FilledRow& row) {
  const auto filled = [](const CsvCell& cell) { return !cell.text.empty(); };
  while (reader_.read(row)) {
    auto& cells = row.cells;
    row.tail = std::find_if(cells.rbegin(), cells.rend(), filled) - cells.rbegin();
    cells.resize(cells.size() - row.tail);
    const auto first = std::find_if(cells.begin(), cells.end(), filled);
    row.margin = first - cells.begin();
    cells.erase(cells.begin(), first);
    if (!cells.empty()) {
      row.empty_row_before = std::exchange(empty_row_, 0);
      row.blank_line_before = std::exchange(blank_line_, 0);
      return true;
    }
    empty_rows_.add(empty_row_ = row.line);
  }
  return false;
}

void FilledRows::pass_over(std::int64_t line, std::string_view text) {
  if (const std::string_view comment = trimmed(text); !comment.empty()) {
    require_plain_matrix(line, comment);
    comments_.add(line, comment);
    last_comment_ = {{{comment}}, line};
  } else if (separator_ == '\t' && text.find('\t') != std::string_view::npos) {
    empty_rows_.add(empty_row_ = line);
  } else {
    blank_line_ = line;
  }
}

// Octave and Matrix Market say in a comment that the numbers below are not the matrix's rows.
void FilledRows::require_plain_matrix(std::int64_t line, std::string_view comment) {
  if (comment.starts_with("%%MatrixMarket"))
    reject("{}, line {}: a Matrix Market file does not list the matrix row by row; save it as CSV or .npy",
           name_, line);
  const bool is_octave_type = comment.starts_with("# type: ") && last_comment_.line == line - 1 && line > 1 &&
                              last_comment_.cells[0].text.starts_with("# name: ");
  if (is_octave_type && ++octave_variables_ > 1)
    reject("{}, line {}: a second variable begins here; save only one, as with csvwrite(file, A)", name_,
           line - 1);
  if (!comment.starts_with("# type: ")) return;
  for (const char* packed :
       {"diagonal matrix", "permutation matrix", "sparse matrix", "sparse bool matrix", " range", "_range"})
    if (comment.ends_with(packed))
      reject("{}, line {}: Octave does not list a {} row by row; save it with csvwrite(file, full(A))", name_,
             line, excerpt(comment.substr(comment.find(':') + 2)));
}

void FilledRows::require_no_gap_before(const FilledRow& row) {
  if (row.empty_row_before != 0)
    reject("{}, line {}: every cell is empty; give each node a value, or delete the line", name_,
           row.empty_row_before);
  // A spreadsheet saves the empty cell of a lone column as a blank line.
  if (row.blank_line_before != 0 && row.size() == 1) blank_lines_.add(row.blank_line_before);
}

void FilledRows::report(Remarks& remarks) const {
  comments_.report("comment", remarks);
  empty_rows_.report("passed over the empty cells", remarks);
  blank_lines_.report("passed over the blank", remarks);
}

}  // namespace torus
