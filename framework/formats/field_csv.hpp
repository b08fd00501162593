// A field as text: a line per row y. The layers of a 3-D torus follow one another, and so do copies.
#pragma once

#include <string_view>

#include "core/field.hpp"
#include "formats/field_data.hpp"

namespace torus {

// Also takes what spreadsheets, NumPy and pandas save: other separators, decimal commas, quotes, comments,
// titles, a header row and an index column. Rejects what is ragged or ambiguous, naming the line.
Array parse_field_csv(std::string_view bytes, std::string_view name);

void write_field_csv(const Field& field, const ByteSink& sink);

// A table of the nodes whose value is not zero: [copy,] id, x [, y [, z]], value.
void write_nonzero_nodes(const Field& field, const ByteSink& sink);

}  // namespace torus
