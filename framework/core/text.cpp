#include "core/text.hpp"

#include <fmt/ranges.h>
#include <rapidjson/encodedstream.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/nowide/utf/convert.hpp>
#include <locale>
#include <numeric>

#include "core/fail.hpp"

namespace torus {
namespace {

// RapidJSON's decoder takes its bytes from one of these, and puts the text into it. It wants to see four
// bytes first, even of a shorter file.
struct TextStream : rapidjson::MemoryStream {
  explicit TextStream(std::string_view bytes) : MemoryStream(bytes.data(), bytes.size()) {
    bytes.copy(opening.data(), opening.size());
  }
  const char* Peek4() const { return opening.data(); }
  void Put(char c) { text += c; }

  std::string opening = "    ", text;
};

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
  TextStream stream(bytes);
  rapidjson::AutoUTFInputStream<unsigned, TextStream> input(stream);
  while (input.Peek() != 0) {
    const char* const second_unit = stream.src_;
    if (rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>::Transcode(input, stream))
      continue;
    stream.text += "\uFFFD";
    stream.src_ = second_unit;  // what follows a bad unit may be a digit or a line end
    input.Take();
  }
  if (stream.Tell() < bytes.size()) reject("{} is not a text file; save it as UTF-8 text", name);
  if (input.GetType() != rapidjson::kUTF8 && bytes.size() % 2 != 0)
    reject("{} is UTF-16 text that ends in half a character; save it again", name);
  if (stream.text.starts_with("\uFEFF")) stream.text.erase(0, 3);  // a file converted twice has two marks
  boost::replace_all(stream.text, "\r\n", "\n");
  std::replace(stream.text.begin(), stream.text.end(), '\r', '\n');
  return std::move(stream.text);
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

std::string_view trimmed(std::string_view text) {
  const auto is_space = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string lower_case(std::string_view text) {
  static const auto& ascii = std::use_facet<std::ctype<char>>(std::locale::classic());
  std::string lower(text);
  ascii.tolower(lower.data(), lower.data() + lower.size());
  return lower;
}

std::string one_line(std::string_view text) {
  std::string line(text);
  std::replace_if(
      line.begin(), line.end(), [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return line;
}

std::string excerpt(std::string_view text) {
  const std::string_view start = text.substr(0, 48);
  const std::string shown =
      one_line(boost::nowide::utf::convert_string<char>(start.data(), start.data() + start.size()));
  return text.size() > start.size() ? shown + "..." : shown;
}

std::string shell_quoted(std::string_view word) {
  const auto is_plain = boost::is_alnum(std::locale::classic()) || boost::is_any_of("_-+=:,./@%");
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) return std::string(word);
  return "'" + boost::replace_all_copy(std::string(word), "'", "'\\''") + "'";
}

std::string command_on(std::string_view command, const std::string& path) {
  return fmt::format("torus {} {}", command, shell_quoted(path.starts_with('-') ? "./" + path : path));
}

std::string counted(std::uint64_t count, std::string_view thing) {
  return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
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

std::size_t require_one_of(std::string_view word, const std::vector<std::string>& known,
                           std::string_view what) {
  if (const auto found = std::ranges::find(known, word); found != known.end()) return found - known.begin();
  const std::string list = fmt::to_string(fmt::join(known, ", "));
  const auto closest = closest_word(word, known);
  reject("{}: '{}' is not known; {}{}", what, excerpt(word),
         closest ? fmt::format("did you mean '{}'? ", *closest) : "",
         known.empty() ? "there is none to choose from" : (closest ? "Choose from " : "choose from ") + list);
}

}  // namespace torus
