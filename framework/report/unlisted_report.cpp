// The first reports had no list of their files. But their page holds all that their chapter, tables and SVG
// pictures do, so where those follow from the page to the byte, nobody has edited either.
#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "core/checksum.hpp"
#include "core/files.hpp"
#include "report/report.hpp"

namespace torus::report {
namespace {

// Each stretch from `open` to the next `close`, without them.
std::vector<std::string> all_between(const std::string& text, std::string_view open, std::string_view close) {
  std::vector<std::string> found;
  for (std::size_t from = text.find(open); from != std::string::npos; from = text.find(open, from)) {
    from += open.size();
    found.push_back(text.substr(from, text.find(close, from) - from));
  }
  return found;
}

std::string between(const std::string& text, std::string_view open, std::string_view close) {
  const std::vector<std::string> found = all_between(text, open, close);
  return found.empty() ? "" : found.front();
}

std::string from_html(std::string text) {
  for (const char* markup : {"<", ">", "\"", "'", "&"}) boost::replace_all(text, html_text(markup), markup);
  return text;
}

std::string from_address(const std::string& address) {
  std::string bytes;
  for (std::size_t i = 0; i < address.size(); i += address[i] == '%' ? 3 : 1)
    bytes += address[i] == '%' ? static_cast<char>(std::strtol(address.substr(i + 1, 2).c_str(), nullptr, 16))
                               : address[i];
  return bytes;
}

Tabular table_from(const std::string& html) {
  Tabular table{.caption = from_html(between(html, "<caption>", "</caption>"))};
  const auto content = [](const std::string& cell) { return from_html(cell.substr(cell.find('>') + 1)); };
  for (const std::string& cell : all_between(between(html, "<thead>", "</thead>"), "<th", "</th>")) {
    table.headings.push_back(content(cell));
    table.numeric.push_back(cell.starts_with(" class"));
  }
  for (const std::string& row : all_between(between(html, "<tbody>", "</tbody>"), "<tr>", "</tr>")) {
    std::vector<std::string>& cells = table.rows.emplace_back();
    for (const std::string& cell : all_between(row, "<td", "</td>")) cells.push_back(content(cell));
    cells.resize(table.headings.size());
  }
  return table;
}

// The page lacks only the names of files and macros, which the chapter has.
Document document_from(const std::string& page, const std::string& chapter) {
  Document document;
  for (const std::string& name : all_between(chapter, "\\verb|\\Torus", "|"))
    document.macros.push_back({name});
  const std::vector<std::string> charts = all_between(chapter, "\\label{fig:", "}"),
                                 tables = all_between(chapter, "\\label{tab:", "}");
  auto chart_name = charts.begin(), table_name = tables.begin();
  for (const std::string& html : all_between(page, "<section ", "</section>")) {
    Section& section = document.sections.emplace_back(
        Section{between(html, "id=\"", "\""), from_html(between(html, "<h2>", "</h2>")),
                from_html(between(html, "<p class=\"question\">", "</p>"))});
    for (const std::string& remark : all_between(html, "<p>", "</p>"))
      section.remarks.push_back(from_html(remark));
    for (const std::string& figure : all_between(html, "<figure>", "</figure>")) {
      section.charts.push_back({.name = chart_name == charts.end() ? "" : *chart_name++,
                                .caption = from_html(between(figure, "<figcaption>", "</figcaption>")),
                                .svg = from_address(between(figure, "data:image/svg+xml,", "\"")),
                                .pdf = "drawn"});
    }
    for (const std::string& table : all_between(html, "<table>", "</table>"))
      section.tables.emplace_back(table_from(table)).name = table_name == tables.end() ? "" : *table_name++;
  }
  return document;
}

// Of the first page and the first chapter, as far as they were the same in every report.
constexpr std::string_view first_page_opening = "f4228084a1b057aba1c0156a67f279ff",
                           first_chapter_opening = "d2ee1e4be2b25d3cb82d9176e8739693";

bool is_opening_and(const std::string& text, std::string_view opening, const std::string& rest) {
  return text.ends_with(rest) && fingerprint(text.substr(0, text.size() - rest.size())) == opening;
}

// How the first chapter went on.
std::string first_chapter_body(const Document& document) {
  std::string text =
      "\n\\begin{center}\\small\\begin{tabular}{ll}\n\\toprule\nMacro & Value \\\\\n\\midrule\n";
  for (const Macro& macro : document.macros)
    text += fmt::format("\\verb|\\Torus{0}| & \\Torus{0} \\\\\n", macro.name);
  text += "\\bottomrule\n\\end{tabular}\\end{center}\n";
  for (const Section& section : document.sections) {
    text += fmt::format("\n\\section{{{}}}\\label{{sec:{}}}\n", latex_text(section.title), section.name);
    if (!section.question.empty()) text += fmt::format("\n\\emph{{{}}}\n", latex_text(section.question));
    for (const std::string& remark : section.remarks) text += "\n" + latex_text(remark) + "\n";
    for (const Chart& chart : section.charts) {
      text += fmt::format(
          "\n\\begin{{figure}}[!htbp]\\centering\n\\fitted{{\\includegraphics{{figures/{0}.pdf}}}}\n"
          "\\caption{{{1}}}\\label{{fig:{0}}}\n\\end{{figure}}\n",
          chart.name, latex_text(chart.caption));
    }
    for (const Tabular& table : section.tables) {
      text += fmt::format(
          "\n\\begin{{table}}[!htbp]\\centering\\small\n\\caption{{{1}}}\\label{{tab:{0}}}\\smallskip\n"
          "\\fitted{{\\input{{tables/{0}.tex}}}}\n\\end{{table}}\n",
          table.name, latex_text(table.caption));
    }
    text += "\\clearpage\n";
  }
  return text + "\n\\end{document}\n";
}

}  // namespace

UnlistedReport examine_unlisted_report(const std::filesystem::path& folder, const Document& fresh) {
  const auto content = [&](const std::string& name) {
    return is_regular_file(folder / name) ? read_file(folder / name) : "";
  };
  const Document old = document_from(content("index.html"), content("chapter.tex"));
  if (!is_opening_and(content("index.html"), first_page_opening, html_body(old))) return {};

  std::set<std::string> texts{content("index.html")};
  if (is_opening_and(content("chapter.tex"), first_chapter_opening, first_chapter_body(old)))
    texts.insert(content("chapter.tex"));
  for (const Section& section : old.sections) {
    for (const Chart& chart : section.charts) texts.insert(chart.svg);
    for (const Tabular& table : section.tables) texts.insert(latex_table(table));
  }
  UnlistedReport report;
  const auto sort_out = [&](const std::string& name, bool may_be_outdated) {
    if (!is_regular_file(folder / name)) return;
    if (texts.contains(content(name))) {
      report.unedited.push_back(name);
    } else if (may_be_outdated) {
      report.in_doubt.push_back(name);
    }
  };
  sort_out("index.html", false);
  sort_out("chapter.tex", false);
  sort_out("macros.tex", true);
  for (const Section& section : fresh.sections) {
    for (const Tabular& table : section.tables) sort_out("tables/" + table.name + ".tex", false);
    for (const Chart& chart : section.charts) {
      const std::string stem = "figures/" + chart.name;
      sort_out(stem + ".svg", false);
      for (const char* extension : {".gp", ".dat", ".pdf"}) sort_out(stem + extension, true);
    }
  }
  return report;
}

}  // namespace torus::report
