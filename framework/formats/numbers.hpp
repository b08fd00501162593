// Numbers in files, the same in every locale.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/field.hpp"

namespace torus {

// The shortest digits that read back exactly in that precision; "nan", "inf" or "-inf" if not finite.
std::string format_number(double value, Precision precision = Precision::f64);

// All of `text` as a number with a decimal point. Nothing if it is none, or out of a double's range.
std::optional<double> parse_number(std::string_view text);

}  // namespace torus
