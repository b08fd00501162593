// One column of a table with a header, which holds a row per node.
#pragma once

#include <optional>
#include <string_view>

#include "formats/field_data.hpp"

namespace torus {

// The column that `reading` names, or else the one called as its field. Nothing if there is none of the
// latter. The other columns may hold anything. `separator` is only the likeliest.
std::optional<Array> read_named_column(std::string_view text, char separator, std::string_view name,
                                       const Reading& reading);

}  // namespace torus
