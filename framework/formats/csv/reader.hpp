// Splits text into rows of cells, as RFC 4180 says. Fields and tables give the cells their meaning.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

namespace torus {

struct CsvCell {
  std::string_view text;  // without the quotes or spaces around it; a quote inside is still doubled
  bool quoted = false;
};

struct CsvRow {
  std::vector<CsvCell> cells;
  std::int64_t line = 0;
};

// Whether a line is a comment. One that begins with a spreadsheet's error value, such as #N/A, is not.
bool is_csv_comment(std::string_view line);

// Passes over blank lines and comments. `text` has "\n" line ends, and must outlive the rows.
class CsvReader {
 public:
  // The separator ' ' stands for any run of spaces and tabs.
  CsvReader(std::string_view text, char separator, std::string_view name)
      : rest_(text), name_(name), separator_(separator) {}

  std::function<void(std::int64_t line, std::string_view text)> on_passing;  // a blank line or a comment

  bool read(CsvRow& row);  // false at the end

 private:
  void skip_empty_lines();
  void skip_padding();
  CsvCell read_plain_cell();
  CsvCell read_quoted_cell();
  bool at_line_end() const { return rest_.empty() || rest_.front() == '\n'; }
  bool is_separator(char c) const { return c == separator_ || (separator_ == ' ' && c == '\t'); }

  std::string_view rest_, name_;
  char separator_;
  std::int64_t line_ = 1;
};

}  // namespace torus
