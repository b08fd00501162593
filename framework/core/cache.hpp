// The user's cache of compiled code and tuning results: $TORUS_CACHE, else $XDG_CACHE_HOME/torus, else
// ~/.cache/torus. It only ever saves time: whatever goes wrong with it counts as a miss.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "core/limits.hpp"

namespace torus {

std::filesystem::path cache_folder();

// `key` is everything that the content depends on, and may be long.
std::optional<std::string> cache_find(std::string_view key);

// Then evicts the entries that were used longest ago, until the cache holds at most `most_bytes`.
void cache_store(std::string_view key, std::string_view content,
                 std::int64_t most_bytes = limits::cache_bytes);

}  // namespace torus
