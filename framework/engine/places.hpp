// Naming places in a torus, for messages.
#pragma once

#include <cstdint>
#include <string>

#include "language/program.hpp"

namespace torus {

// "node 205 (x=5, y=2) of copy 3", from copy * nodes + id.
std::string name_node(const Program& program, std::int64_t index);

// "record counts, bin 4, of copy 3", from an index into that record's values in an Observation.
std::string name_record_entry(const Program& program, std::size_t record, std::size_t index);

}  // namespace torus
