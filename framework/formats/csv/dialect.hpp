// How a file of numbers spells them and keeps them apart.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace torus {

// Overwrites with spaces each remark that follows a number, as in "1,2,3  # top row".
void blank_out_remarks(std::string& text);

// As CsvReader takes it. It is read off the file's longest line of numbers, since a title may hold anything.
char separator_of_numbers(std::string_view text);

// A cell's value with either decimal mark, either minus sign, or True and False.
std::optional<double> cell_number(std::string_view cell);

// Watches a file's cells, to be sure that no comma or dot in them separates thousands.
class DecimalMarks {
 public:
  void note(std::string_view cell, std::int64_t line);
  void require_unambiguous(char separator, std::string_view name) const;

 private:
  struct Mark {
    std::int64_t line = 0;  // of its first use; 0 if it has none
    std::string cell;
    bool surely_decimal = false;
  };
  Mark comma_, dot_;
  bool saw_unmarked_ = false;
};

}  // namespace torus
