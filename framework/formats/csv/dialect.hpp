// How a file of numbers spells them and keeps them apart.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "formats/csv/rows.hpp"

namespace torus {

// Overwrites with spaces each remark that follows a number, as in "1,2,3  # top row", and tells where.
LineList blank_out_remarks(std::string& text);

// As CsvReader takes it. It is read off the file's longest line of numbers, since a title may hold anything.
char separator_of_numbers(std::string_view text, std::optional<char> decimal_mark);

// In small letters and plain digits, with a hyphen for every kind of minus sign or dash, and no spaces around
// it.
std::string plain_spelling(std::string_view cell);

// A cell's value with either decimal mark, any dash for a minus, Fortran's D, or True and False.
std::optional<double> cell_number(std::string_view cell);

// Reads a file's values. Unless the decimal mark is given, it watches that none could separate thousands.
class CellValues {
 public:
  CellValues(std::string_view name, std::optional<char> decimal_mark)
      : name_(name), decimal_mark_(decimal_mark) {}

  void add(std::string_view cell, std::int64_t line, std::size_t column);  // rejects what is no number
  bool saw_marks() const { return comma_.line != 0 || dot_.line != 0; }
  Array finish(char separator);  // with no shape yet

 private:
  struct Mark {
    std::int64_t line = 0;  // of its first use; 0 if it has none
    std::string cell;
    bool surely_decimal = false;
  };
  void note_mark(std::string_view cell, std::int64_t line);
  void require_unambiguous(char separator) const;

  std::string_view name_;
  std::optional<char> decimal_mark_;
  Mark comma_, dot_;
  bool saw_unmarked_ = false;
  std::vector<double> values_;
};

}  // namespace torus
