// Reading what people type and save.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/field.hpp"
#include "core/vec.hpp"

namespace torus {

// UTF-8 with "\n" line ends, from UTF-8 or UTF-16 with or without a BOM. `name` is for error messages.
// A byte that is neither becomes U+FFFD, which is harmless in a comment and an error in a number or a name.
std::string decode_text(std::string_view bytes, std::string_view name);

std::string_view take_line(std::string_view& text);  // off its front, without the line end
std::string_view trimmed(std::string_view text);     // without white space at either end
std::string lower_case(std::string_view text);       // of ASCII letters, whatever the locale

std::string one_line(std::string_view text);  // control characters become spaces

// A user's text as a message may show it: short, and without control characters.
std::string excerpt(std::string_view text);

// As one word of a command that the user is to type.
std::string shell_quoted(std::string_view word);

// "torus COMMAND PATH", as the user is to type it.
std::string command_on(std::string_view command, const std::string& path);

std::string counted(std::uint64_t count, std::string_view thing);  // "1 round", "2 rounds"
std::string format_bytes(std::int64_t bytes);                      // "512 B", "1.5 GiB"

std::vector<std::string> names_in(const auto& items) {
  std::vector<std::string> names;
  names.reserve(std::size(items));
  for (const auto& item : items) names.emplace_back(item.name);
  return names;
}

// Keeps a short list free of repeats, in the order of first mention.
template <class Item>
void add_once(std::vector<Item>& list, const Item& item) {
  if (std::find(list.begin(), list.end(), item) == list.end()) list.push_back(item);
}

// The known word that `word` most likely misspells.
std::optional<std::string> closest_word(std::string_view word, const std::vector<std::string>& known);

// The place of `word` among the known ones. Rejects any other, listing them. `what` names the option:
// "--sync".
std::size_t require_one_of(std::string_view word, const std::vector<std::string>& known,
                           std::string_view what);

// A whole number from `least` to `most`, also as "1e6".
std::uint64_t parse_count(std::string_view text, std::string_view what, std::uint64_t least,
                          std::uint64_t most);

// "100", "100x100" or "25x20x20", also with X, × or *, within limits::nodes.
Size parse_size(std::string_view text, std::string_view what);

Precision parse_precision(std::string_view text, std::string_view what);

}  // namespace torus
