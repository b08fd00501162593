#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <map>
#include <utility>

#include "core/text.hpp"
#include "report/document.hpp"

namespace torus::report {
namespace {

using boost::locale::conv::utf_to_utf;

const std::map<char32_t, std::string_view>& latex_spellings() {
  // clang-format off
  static const std::map<char32_t, std::string_view> spellings{
      {'#', "\\#"}, {'$', "\\$"}, {'%', "\\%"}, {'&', "\\&"}, {'_', "\\_"}, {'{', "\\{"}, {'}', "\\}"},
      {'\\', "\\textbackslash{}"}, {'^', "\\textasciicircum{}"}, {'~', "\\textasciitilde{}"},
      {'<', "\\textless{}"}, {'>', "\\textgreater{}"}, {'|', "\\textbar{}"},
      {'"', "\\texttt{\\char34}"}, {'`', "{`}"},
      {'[', "{[}"}, {']', "{]}"}, {'*', "{*}"},  // else the \\ before a row would take them for its own
      {U'–', "--"}, {U'—', "---"}, {U'‘', "{`}"}, {U'’', "'"}, {U'“', "``"}, {U'”', "''"}, {U'…', "\\dots{}"},
      {U'×', "$\\times$"}, {U'−', "$-$"}, {U'±', "$\\pm$"}, {U'·', "$\\cdot$"}, {U'²', "$^2$"}, {U'³', "$^3$"},
      {U'≤', "$\\le$"}, {U'≥', "$\\ge$"}, {U'≈', "$\\approx$"}, {U'→', "$\\to$"}, {U'°', "$^\\circ$"},
      {U'µ', "$\\mu$"}, {U'μ', "$\\mu$"}, {U'α', "$\\alpha$"}, {U'β', "$\\beta$"}, {U'γ', "$\\gamma$"},
      {U'δ', "$\\delta$"}, {U'ε', "$\\epsilon$"}, {U'λ', "$\\lambda$"}, {U'π', "$\\pi$"}, {U'σ', "$\\sigma$"},
      {U'τ', "$\\tau$"}, {U'ω', "$\\omega$"}, {U'Δ', "$\\Delta$"}, {U'Σ', "$\\Sigma$"}};
  // clang-format on
  return spellings;
}

// ASCII, and the accented letters that LaTeX's default font encoding can build.
bool latex_has_glyph(char32_t c) {
  constexpr std::u32string_view missing = U"ÐÞðþ÷ĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ";
  return c < 0x7f || (c >= U'À' && c <= U'ſ' && missing.find(c) == std::u32string_view::npos);
}

std::string code_of(char32_t c) { return fmt::format("(U+{:04X})", static_cast<unsigned>(c)); }

// A listing has few glyphs, so it takes the language's other spellings of the same.
std::u32string in_listing(const std::u32string& text) {
  static const std::map<char32_t, std::u32string> spellings{{U'−', U"-"},  {U'×', U"*"},  {U'·', U"*"},
                                                            {U'÷', U"/"},  {U'≤', U"<="}, {U'≥', U">="},
                                                            {U'≠', U"!="}, {U'π', U"pi"}};
  constexpr std::u32string_view raised = U"⁰¹²³⁴⁵⁶⁷⁸⁹⁻", lowered = U"0123456789-";
  std::u32string line;
  bool in_power = false;
  for (const char32_t c : text) {
    const bool was_in_power = std::exchange(in_power, raised.find(c) != std::u32string_view::npos);
    if (in_power) {
      line.append(was_in_power ? U"" : U"^").push_back(lowered[raised.find(c)]);
    } else if (spellings.contains(c)) {
      line += spellings.at(c);
    } else {
      line += latex_has_glyph(c) ? std::u32string(1, c) : utf_to_utf<char32_t>(code_of(c));
    }
  }
  return line;
}

}  // namespace

std::string latex_text(std::string_view text) {
  std::string escaped;
  for (const char32_t c : utf_to_utf<char32_t>(one_line(text))) {
    if (const auto spelling = latex_spellings().find(c); spelling != latex_spellings().end()) {
      escaped += spelling->second;
    } else if (c == '-' && escaped.ends_with('-')) {
      escaped += "{}-";  // an option's two hyphens are no dash
    } else if (latex_has_glyph(c)) {
      escaped += utf_to_utf<char>(std::u32string(1, c));
    } else {
      escaped += code_of(c);
    }
  }
  return escaped;
}

std::string latex_prose(std::string_view text) {
  constexpr std::size_t longest_word = 28;
  std::string prose;
  const std::string line = one_line(text);
  for (std::size_t from = 0, to = 0; from < line.size(); from = to) {
    to = std::min(line.find(' ', from), line.size() - 1) + 1;
    const std::u32string word = utf_to_utf<char32_t>(line.substr(from, to - from));
    if (word.size() <= longest_word) {
      prose += latex_text(utf_to_utf<char>(word));
      continue;
    }
    for (const char32_t c : word)
      prose += "\\allowbreak{}" + latex_text(utf_to_utf<char>(std::u32string(1, c)));
  }
  return prose;
}

std::string latex_verbatim(std::string_view text, std::size_t columns) {
  const std::u32string going_on = U"      ";
  std::string lines;
  while (!text.empty()) {
    std::u32string line = in_listing(utf_to_utf<char32_t>(
        boost::replace_all_copy(one_line(take_line(text)), "\\end{verbatim}", "\\end {verbatim}")));
    line.erase(line.find_last_not_of(' ') + 1);
    while (line.size() > columns) {
      const std::size_t space = line.rfind(' ', columns),
                        end = space != std::string::npos && space > columns / 2 ? space : columns;
      lines += utf_to_utf<char>(line.substr(0, end)) + "\n";
      line.replace(0, end, going_on);
    }
    lines += utf_to_utf<char>(line) + "\n";
  }
  return lines;
}

std::string html_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const bool markup = std::string_view("&<>\"'").find(c) != std::string_view::npos;
    escaped += markup ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return escaped;
}

std::string gnuplot_string(std::string_view text) {
  return "'" + boost::replace_all_copy(one_line(text), "'", "''") + "'";
}

std::string slug(std::string_view text) {
  std::string name;
  for (const char c : lower_case(text)) {
    if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9')) {
      name += c;
    } else if (!name.empty() && !name.ends_with('-')) {
      name += '-';
    }
  }
  if (name.ends_with('-')) name.pop_back();
  return name.empty() ? "unnamed" : name;
}

}  // namespace torus::report
