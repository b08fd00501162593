#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <boost/nowide/utf/utf.hpp>
#include <iterator>
#include <numeric>

#include "core/fail.hpp"

namespace torus {
namespace {

// Boost's own loop also swallows the byte after a bad one, which may be a digit or a line end.
template <class Unit>
std::string to_utf8(std::basic_string_view<Unit> text) {
  namespace utf = boost::nowide::utf;
  std::string result;
  result.reserve(text.size());
  for (auto at = text.begin(); at != text.end();) {
    auto next = at;
    const utf::code_point point = utf::utf_traits<Unit>::decode(next, text.end());
    const bool valid = point != utf::illegal && point != utf::incomplete;
    utf::utf_traits<char>::encode(valid ? point : U'\uFFFD', std::back_inserter(result));
    at = valid ? next : at + 1;
  }
  return result;
}

std::string from_utf16(std::string_view bytes, bool big_endian, std::string_view name) {
  if (bytes.size() % 2 != 0) reject("{} is UTF-16 text that ends in half a character; save it again", name);
  std::u16string units(bytes.size() / 2, u'\0');
  const auto byte = [&](std::size_t at) {
    return static_cast<unsigned char>(bytes[big_endian ? at : at ^ 1]);
  };
  for (std::size_t i = 0; i < units.size(); ++i)
    units[i] = static_cast<char16_t>(byte(2 * i) << 8 | byte(2 * i + 1));
  return to_utf8<char16_t>(units);
}

void unify_line_ends(std::string& text) {
  std::size_t kept = 0;
  char previous = '\0';
  for (const char next : text) {
    if (next != '\n' || previous != '\r') text[kept++] = next == '\r' ? '\n' : next;
    previous = next;
  }
  text.resize(kept);
}

// Insertions, deletions, changes and swaps of neighbours each count one.
std::size_t typing_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1), old(b.size() + 1), row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

std::string decode_text(std::string_view bytes, std::string_view name) {
  // Without a BOM, UTF-16 shows in the zero half of its first character.
  const bool big_endian = bytes.starts_with("\xFE\xFF") || bytes.starts_with('\0');
  const bool little_endian = bytes.starts_with("\xFF\xFE") || (bytes.size() > 1 && bytes[1] == '\0');
  std::string text = big_endian || little_endian ? from_utf16(bytes, big_endian, name) : to_utf8(bytes);
  if (text.find('\0') != std::string::npos) reject("{} is not a text file; save it as UTF-8 text", name);
  constexpr std::string_view byte_order_mark = "\uFEFF";
  std::size_t start = 0;  // a file that was converted twice has two marks
  while (std::string_view(text).substr(start).starts_with(byte_order_mark)) start += byte_order_mark.size();
  text.erase(0, start);
  unify_line_ends(text);
  return text;
}

std::string_view trimmed(std::string_view text) {
  const auto is_space = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower)
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  return lower;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t most_bytes = 48;
  std::string shown = to_utf8(text.substr(0, most_bytes));
  const auto is_control = [](unsigned char c) { return c < ' ' || c == 0x7F; };
  std::replace_if(shown.begin(), shown.end(), is_control, ' ');
  return text.size() > most_bytes ? shown + "..." : shown;
}

std::string format_bytes(std::int64_t bytes) {
  if (bytes < 1024) return fmt::format("{} B", bytes);
  constexpr std::array units{"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  double amount = static_cast<double>(bytes) / 1024;
  std::size_t unit = 0;
  for (; amount >= 1023.95; ++unit) amount /= 1024;
  return fmt::format("{:.1f} {}", amount, units.at(unit));
}

std::optional<std::string> closest_word(std::string_view word, const std::vector<std::string>& known) {
  constexpr std::size_t longest_word = 100;
  if (word.size() > longest_word) return std::nullopt;
  // Case is free, and a third of the letters may be wrong; a single letter resembles no other.
  std::size_t least = std::min<std::size_t>((word.size() + 1) / 3, 3) + 1;
  std::optional<std::string> closest;
  for (const std::string& candidate : known) {
    const std::size_t distance = typing_distance(lower_case(word), lower_case(candidate));
    if (distance < least) {
      least = distance;
      closest = candidate;
    }
  }
  return closest;
}

void require_one_of(std::string_view word, const std::vector<std::string>& known, std::string_view what) {
  if (std::find(known.begin(), known.end(), word) != known.end()) return;
  std::string list;
  for (const std::string& choice : known) list.append(list.empty() ? "" : ", ").append(choice);
  const auto closest = closest_word(word, known);
  reject("{}: '{}' is not known; {}{}", what, excerpt(word),
         closest ? fmt::format("did you mean '{}'? ", *closest) : "",
         known.empty() ? "there is none to choose from" : (closest ? "Choose from " : "choose from ") + list);
}

}  // namespace torus
