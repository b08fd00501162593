// What --json prints.
#pragma once

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace torus::cli {

// A file's name need not be UTF-8, but JSON must.
inline void print_json(const nlohmann::ordered_json& object) {
  fmt::print("{}\n", object.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace));
}

}  // namespace torus::cli
