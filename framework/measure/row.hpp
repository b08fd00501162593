// A line of a stored table, by column name. What is not known is left out, and is never NaN.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace torus::measure {

using Row = std::map<std::string, std::string>;

// Empty where the row has no such column.
const std::string& text_in(const Row& row, std::string_view column);

// Nothing unless the cell is a finite number.
std::optional<double> number_in(const Row& row, const std::string& column);

// Six significant digits, which is beyond what any timing here can vouch for.
std::string measured_text(double value);

// `pattern` with each {column} replaced by the row's cell. A pattern without braces is one column's name.
std::string fill_in(std::string_view pattern, const Row& row);

// The columns that such a pattern names.
std::vector<std::string> columns_in(std::string_view pattern);

}  // namespace torus::measure
