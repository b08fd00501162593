#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace torus {

// Bytes that this process could still take: the least that `ulimit`, its cgroups and the machine allow.
std::int64_t available_memory();

// Refuses, saying what is needed and what is free. `purpose` reads as in "reading data.npy".
void require_memory(std::int64_t bytes, std::string_view purpose);

// Makes sure that a vector or a string can hold `count` items, or refuses likewise.
template <class Items>
void make_room(Items& items, std::size_t count, std::string_view purpose) {
  if (count <= items.capacity()) return;
  count = std::max(count, 2 * items.capacity());
  require_memory(static_cast<std::int64_t>(count * sizeof(items[0])), purpose);
  items.reserve(count);
}

}  // namespace torus
