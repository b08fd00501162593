#pragma once

#include <cstdint>
#include <string_view>

namespace torus {

// Bytes that this process could still take: the least that `ulimit`, its cgroups and the machine allow.
std::int64_t available_memory();

// Refuses, saying what is needed and what is free. `purpose` reads as in "reading data.npy".
void require_memory(std::int64_t bytes, std::string_view purpose);

}  // namespace torus
