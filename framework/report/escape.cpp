#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <map>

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
      escaped += fmt::format("(U+{:04X})", static_cast<unsigned>(c));
    }
  }
  return escaped;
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
