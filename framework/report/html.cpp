#include <fmt/format.h>

#include "report/document.hpp"

namespace torus::report {
namespace {

constexpr std::string_view page_opening = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Results</title>
<style>
body { font: 16px/1.5 system-ui, sans-serif; color: #1a1a1a; background: #fff; max-width: 66rem; margin: 2rem auto; padding: 0 1rem; }
h2 { margin-top: 3rem; border-bottom: 1px solid #ccc; }
p { overflow-wrap: anywhere; }
.question { font-size: 1.1rem; font-style: italic; }
.finding { border-left: 4px solid #0072b2; background: #f3f8fb; margin: 0; padding: 0.4rem 1rem; }
pre { font-size: 0.8rem; background: #f7f7f7; padding: 0.6rem; overflow-x: auto; }
.figures { display: flex; flex-wrap: wrap; gap: 1rem 2rem; align-items: flex-start; }
figure { margin: 0; flex: 0 1 31rem; min-width: 0; }
img { max-width: 100%; }
figcaption, caption { font-size: 0.9rem; color: #444; text-align: left; }
.table { overflow-x: auto; margin: 1.5rem 0; }
table { border-collapse: collapse; border-bottom: 2px solid; font-size: 0.9rem; font-variant-numeric: tabular-nums; }
thead { border-top: 2px solid; border-bottom: 1px solid; }
th, td { padding: 0.15rem 0.7rem; text-align: left; white-space: nowrap; }
tbody tr:nth-child(even) { background: #f4f4f4; }
.number { text-align: right; }
</style>
</head>
<body>
<h1>Results</h1>
)";

// As an image, a figure keeps its ids and styles to itself.
std::string svg_address(const std::string& svg) {
  std::string address = "data:image/svg+xml,";
  for (const unsigned char c : svg) {
    const bool plain = c >= ' ' && c < 0x7f &&
                       std::string_view("%#\"&<>:").find(static_cast<char>(c)) == std::string_view::npos;
    address += plain ? std::string(1, static_cast<char>(c)) : fmt::format("%{:02X}", c);
  }
  return address;
}

std::string html_row(const std::vector<std::string>& cells, const Tabular& table, std::string_view tag) {
  std::string row = "<tr>";
  for (std::size_t i = 0; i < cells.size(); ++i) {
    row += fmt::format("<{0}{1}>{2}</{0}>", tag, table.numeric[i] ? " class=\"number\"" : "",
                       html_text(cells[i]));
  }
  return row + "</tr>\n";
}

std::string html_title(const Section& section) {
  return (section.in_appendix ? "Appendix: " : "") + html_text(section.title);
}

std::string html_section(const Section& section) {
  std::string text = fmt::format("<section id=\"{}\">\n<h2>{}</h2>\n", section.name, html_title(section));
  if (!section.question.empty()) text += "<p class=\"question\">" + html_text(section.question) + "</p>\n";
  for (const std::string& finding : section.findings)
    text += fmt::format("<p class=\"finding\">{}{}</p>\n",
                        &finding == &section.findings.front() ? "<b>Finding.</b> " : "", html_text(finding));
  for (const Passage& passage : section.passages)
    text += fmt::format("<p><b>{}</b> {}</p>\n", html_text(passage.lead), html_text(passage.text));
  for (const std::string& remark : section.remarks) text += "<p>" + html_text(remark) + "</p>\n";
  for (const CodeListing& listing : section.listings)
    text +=
        fmt::format("<p><b>{}</b></p>\n<pre>{}</pre>\n", html_text(listing.caption), html_text(listing.text));
  text += "<div class=\"figures\">\n";
  for (const Chart& chart : section.charts) {
    if (chart.svg.empty()) continue;
    text += fmt::format("<figure><img alt=\"{0}\" src=\"{1}\">\n<figcaption>{0}</figcaption></figure>\n",
                        html_text(chart.caption), svg_address(chart.svg));
  }
  text += "</div>\n";
  for (const Tabular& table : section.tables) {
    text += fmt::format("<div class=\"table\"><table>\n<caption>{}</caption>\n<thead>{}</thead>\n<tbody>\n",
                        html_text(table.caption), html_row(table.headings, table, "th"));
    for (const auto& row : table.rows) text += html_row(row, table, "td");
    text += "</tbody></table></div>\n";
    if (!table.key.empty()) text += "<p>" + html_text(table.key) + "</p>\n";
  }
  return text + "</section>\n";
}

}  // namespace

std::string html_page(const Document& document) { return std::string(page_opening) + html_body(document); }

std::string html_body(const Document& document) {
  std::string text = "<nav><ul>\n";
  for (const Section& section : document.sections) {
    text += fmt::format("<li><a href=\"#{}\">{}</a></li>\n", section.name, html_title(section));
  }
  text += "</ul></nav>\n";
  for (const Section& section : document.sections) text += html_section(section);
  return text + "</body>\n</html>\n";
}

}  // namespace torus::report
