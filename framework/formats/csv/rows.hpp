// The rows of a file of numbers, and an account of the lines between them.
#pragma once

#include <boost/core/noncopyable.hpp>
#include <cstdint>
#include <string>
#include <string_view>

#include "formats/csv/reader.hpp"
#include "formats/field_data.hpp"

namespace torus {

// Lines of one kind that gave no values. The first few are quoted, and the rest counted.
class LineList {
 public:
  void add(std::int64_t line, std::string_view text = "");
  std::int64_t count() const { return count_; }
  void report(std::string_view kind, Remarks& remarks) const;  // "title on line 1 ('Run 5')"

 private:
  std::vector<std::string> shown_;
  std::int64_t count_ = 0;
};

// A row without the empty cells at its ends.
struct FilledRow : CsvRow {
  std::size_t margin = 0, tail = 0;  // empty cells before and after it
  std::int64_t empty_row_before = 0,
               blank_line_before = 0;  // their lines, if any lie between it and the last

  std::size_t size() const { return cells.size(); }
  std::size_t end() const { return margin + size(); }
  std::string_view operator[](std::size_t column) const { return cells[column].text; }
  std::string text() const;  // its start, for messages
};

class FilledRows : boost::noncopyable {
 public:
  FilledRows(std::string_view text, char separator, std::string_view name);

  bool read(FilledRow& row);                                    // false at the end
  const CsvRow& last_comment() const { return last_comment_; }  // whole, as one cell

  // For a row that follows another row of values. Rejects a row of empty cells between them.
  void require_no_gap_before(const FilledRow& row);

  void report(Remarks& remarks) const;

 private:
  void pass_over(std::int64_t line, std::string_view text);
  void require_plain_matrix(std::int64_t line, std::string_view comment);

  CsvReader reader_;
  std::string_view name_;
  char separator_;
  LineList comments_, empty_rows_, blank_lines_;
  CsvRow last_comment_;
  std::int64_t empty_row_ = 0, blank_line_ = 0;
  int octave_variables_ = 0;
};

}  // namespace torus
