// The user's cache of compiled code and tuning results: $TORUS_CACHE, else $XDG_CACHE_HOME/torus, else
// ~/.cache/torus. It only ever saves time: whatever goes wrong with it counts as a miss.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace torus {

std::filesystem::path cache_folder();

// `key` is everything that the content depends on, and may be long.
std::optional<std::string> cache_find(std::string_view key);
void cache_store(std::string_view key, std::string_view content);

}  // namespace torus
