// A CUDA program that runs a plain kernel with no help from torus.
#pragma once

#include <map>
#include <string>

#include "layout/layout.hpp"

namespace torus::plain {

// Its files, by name. It reads each loaded field from data_file_of(), which the caller adds.
// `round_ns` is a rough time of a round, which keeps its launches short.
std::map<std::string, std::string> write_program(const Job& job, const Layout& start, const Layout& round,
                                                 double round_ns);

inline std::string data_file_of(const std::string& field) { return "data/" + field + ".csv"; }

}  // namespace torus::plain
