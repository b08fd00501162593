// The first reports had no list of their files. But their page holds all that their chapter, tables and SVG
// pictures do, so where those follow from the page to the byte, nobody has edited either.
#include <boost/algorithm/string/replace.hpp>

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

// Whether `fresh` has the same sections, with each cell that they had.
bool shows_the_same(const Document& old, const Document& fresh) {
  const auto cells_in = [](const Section& section) {
    std::set<std::string> cells;
    for (const Tabular& table : section.tables) {
      for (const auto& row : table.rows) cells.insert(row.begin(), row.end());
    }
    return cells;
  };
  return std::ranges::equal(old.sections, fresh.sections, [&](const Section& before, const Section& after) {
    return before.name == after.name && std::ranges::includes(cells_in(after), cells_in(before));
  });
}

}  // namespace

UnlistedReport examine_unlisted_report(const std::filesystem::path& folder, const Document& fresh) {
  const auto content = [&](const std::string& name) {
    return is_regular_file(folder / name) ? read_file(folder / name) : "";
  };
  const Document old = document_from(content("index.html"), content("chapter.tex"));
  if (html_page(old) != content("index.html")) return {};

  std::set<std::string> texts{html_page(old), latex_chapter(old)};
  for (const Section& section : old.sections) {
    for (const Chart& chart : section.charts) texts.insert(chart.svg);
    for (const Tabular& table : section.tables) texts.insert(latex_table(table));
  }
  // With the same measurements, only an edit makes macros, scripts or data differ from the fresh ones.
  const bool same = shows_the_same(old, fresh);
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
  sort_out("macros.tex", !same);
  for (const Section& section : fresh.sections) {
    for (const Tabular& table : section.tables) sort_out("tables/" + table.name + ".tex", false);
    for (const Chart& chart : section.charts) {
      const std::string stem = "figures/" + chart.name;
      sort_out(stem + ".svg", false);
      sort_out(stem + ".gp", !same);
      sort_out(stem + ".dat", !same);
      sort_out(stem + ".pdf",
               !same || texts.contains(content(stem + ".svg")));  // another gnuplot draws other bytes
    }
  }
  return report;
}

}  // namespace torus::report
