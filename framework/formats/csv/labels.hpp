// Telling titles, headers and index columns from values.
#pragma once

#include <string_view>

#include "formats/csv/rows.hpp"

namespace torus {

// A word, as opposed to a number, a mistyped one such as "1.5x", or the mark of a missing one.
bool is_label(std::string_view cell);
std::size_t labels_in(const FilledRow& row);
std::size_t numbers_in(const FilledRow& row);

// As R's write.table has them: quoted, unlike the numbers, and with no cell of the header above them.
bool has_row_names(const FilledRow& header, const FilledRow& next);

enum class IndexColumn { none, counted, free };

// What stands above and beside the values.
struct Heading {
  LineList titles, header;
  IndexColumn index = IndexColumn::none;
  std::vector<FilledRow> first_rows;  // of values: the one or two that had to be read to find out

  bool has_header() const { return header.count() > 0; }
};

Heading read_heading(FilledRows& rows, char separator, std::string_view name, const Reading& reading);

}  // namespace torus
