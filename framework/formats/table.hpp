// CSV with a header row, for records and measurements.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace torus {

struct Table {
  std::vector<std::string> columns;
  std::vector<std::vector<std::string>> rows;  // each has a cell per column; see numbers.hpp for figures
  std::string name;                            // of the file that was read, for messages

  std::size_t column(std::string_view column) const;  // rejects a table without it
};

// One row with its line end, for files that grow row by row. Cells are quoted where needed, and text that a
// spreadsheet would run as a formula gets a leading apostrophe, which parse_table takes off again.
std::string csv_line(const std::vector<std::string>& cells);

std::string to_csv(const Table& table);
void write_table(const std::filesystem::path& path, const Table& table);

// Also takes semicolons or tabs, as a spreadsheet may have saved the file. Rejects ragged rows.
Table parse_table(std::string_view bytes, std::string_view name);
Table read_table(const std::filesystem::path& path);

}  // namespace torus
