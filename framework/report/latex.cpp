#include <fmt/format.h>

#include <utility>

#include "report/columns.hpp"
#include "report/document.hpp"

namespace torus::report {
namespace {

constexpr std::string_view chapter_opening =
    R"(% A results chapter: run `pdflatex chapter.tex` in this folder, twice for its references.
% `torus report` rewrites it. For your own document there are body.tex, appendix.tex and macros.tex.
\documentclass[a4paper,11pt]{report}
\usepackage{booktabs,graphicx}
\input{macros}
\setlength{\textwidth}{16.2cm}\setlength{\oddsidemargin}{-0.14cm}
\setlength{\textheight}{24cm}\setlength{\topmargin}{-1.2cm}
\setlength{\parindent}{0pt}\setlength{\parskip}{0.6ex plus 0.3ex}
)";

constexpr std::string_view layout_commands =
    R"(% Figures and tables stay where they are written, beside their finding.
\makeatletter
\def\inplace#1{\par\bigskip\noindent\minipage{\linewidth}\def\@captype{#1}}
\makeatother
\renewenvironment{figure}[1][]{\inplace{figure}}{\endminipage\par}
\renewenvironment{table}[1][]{\inplace{table}}{\endminipage\par}
\def\fitted#1{\resizebox*{!}{\ifdim\totalheight>.85\textheight.85\textheight\else\totalheight\fi}{%
  \resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{#1}}}
)";

constexpr std::string_view part_opening =
    R"(% For your own document, which needs booktabs and graphicx. If it is in another folder:
%   \def\TorusFolder{results/mine/report/}\input{\TorusFolder body}
\providecommand{\TorusFolder}{}
\begingroup\sloppy
)";

// Where the text is set.
struct Page {
  std::string_view folder;                             // before the names of its figures and tables
  std::size_t listing_columns, small_listing_columns;  // that its width holds, at 8 and at 7 points
};
constexpr Page own_page{"", 106, 122}, any_page{"\\TorusFolder ", 80, 92};
// Two figures up to this width stand side by side, a little reduced.
constexpr double widest_of_a_pair_inches = 3.6;

std::string latex_row(const std::vector<std::string>& cells, const std::vector<bool>& numeric) {
  std::string row;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const bool negative = numeric[i] && cells[i].starts_with('-');
    row += (i == 0 ? "" : " & ") + (negative ? "$-$" + latex_text(cells[i].substr(1)) : latex_text(cells[i]));
  }
  return row + " \\\\\n";
}

std::string latex_listing(const CodeListing& listing, const Page& page) {
  const std::string small = latex_verbatim(listing.text, page.small_listing_columns);
  const bool is_wide = small != latex_verbatim(listing.text, page.listing_columns);
  return fmt::format(
      "\n\\smallskip\\textbf{{{}}}\\par\\nopagebreak\n{{\\csname @beginparpenalty\\endcsname=10000 "
      "\\fontsize{}\\selectfont\\topsep=0pt\\partopsep=0pt\n\\begin{{"
      "verbatim}}\n{}\\end{{verbatim}}\n}}\n",
      latex_prose(listing.caption), is_wide ? "{7}{8.4}" : "{8}{9.6}", small);
}

std::string latex_chart(const Chart& chart, const Page& page) {
  return fmt::format(
      "\\centering\\fitted{{\\includegraphics{{{2}figures/"
      "{0}.pdf}}}}\n\\small\\caption{{{1}}}\\label{{fig:{0}}}\n",
      chart.name, latex_prose(chart.caption), page.folder);
}

std::string latex_figures(std::vector<Chart> charts, const Page& page) {
  std::erase_if(charts, [](const Chart& chart) { return chart.pdf.empty(); });
  const auto half = [&](const Chart& chart) {
    return "\\begin{minipage}[t]{0.485\\linewidth}\\vspace{0pt}" + latex_chart(chart, page) +
           "\\end{minipage}";
  };
  std::string text;
  for (std::size_t i = 0; i < charts.size(); ++i) {
    const bool pair = i + 1 < charts.size() &&
                      std::max(charts[i].width_inches, charts[i + 1].width_inches) <= widest_of_a_pair_inches;
    text += "\n\\begin{figure}[!htbp]\n";
    text += pair ? half(charts[i]) + "\\hfill\n" + half(charts[i + 1]) + "\n" : latex_chart(charts[i], page);
    text += "\\end{figure}\n";
    if (pair) ++i;
  }
  return text;
}

std::string latex_references(const Section& section) {
  std::vector<std::string> references;
  for (const Chart& chart : section.charts) {
    if (!chart.pdf.empty()) references.push_back(fmt::format("Figure~\\ref{{fig:{}}}", chart.name));
  }
  for (const Tabular& table : section.tables)
    references.push_back(fmt::format("Table~\\ref{{tab:{}}}", table.name));
  return references.empty() ? "" : "\nSee " + listed(references) + ".\n";
}

std::string latex_section(const Section& section, const Page& page) {
  std::string text =
      fmt::format("\n\\{}{{{}}}\\label{{sec:{}}}\n", section.in_appendix ? "chapter" : "section",
                  latex_prose(section.title), section.name);
  if (!section.question.empty())
    text += fmt::format("\n\\emph{{{}}}\\par\\nopagebreak\n", latex_prose(section.question));
  if (!section.findings.empty()) text += "\n\\textbf{Finding.} " + latex_findings(section);
  for (const Passage& passage : section.passages)
    text += fmt::format("\n\\textbf{{{}}} {}\n", latex_prose(passage.lead), latex_prose(passage.text));
  for (const std::string& remark : section.remarks) text += "\n" + latex_prose(remark) + "\n";
  text += latex_references(section);
  for (const CodeListing& listing : section.listings) text += latex_listing(listing, page);
  text += latex_figures(section.charts, page);
  for (const Tabular& table : section.tables) {
    text += fmt::format(
        "\n\\begin{{table}}[!htbp]\\centering\\small\n\\caption{{{1}}}\\label{{tab:{0}}}"
        "\\smallskip\\footnotesize\\tabcolsep=4pt\n"
        "\\fitted{{\\input{{{2}tables/{0}.tex}}}}\n\\end{{table}}\n",
        table.name, latex_prose(table.caption), page.folder);
  }
  return text;
}

}  // namespace

std::string latex_table(const Tabular& table) {
  std::string text = "\\begin{tabular}{";
  for (const bool numeric : table.numeric) text += numeric ? 'r' : 'l';
  text += "}\n\\toprule\n" + latex_row(table.headings, table.numeric) + "\\midrule\n";
  for (const auto& row : table.rows) text += latex_row(row, table.numeric);
  text += "\\bottomrule\n";
  if (!table.key.empty())
    text += fmt::format("\\multicolumn{{{}}}{{p{{12cm}}}}{{\\raggedright {}}}\n", table.headings.size(),
                        latex_prose(table.key));
  return text + "\\end{tabular}%\n";
}

std::string latex_findings(const Section& section) {
  std::string text;
  for (const std::string& finding : section.findings)
    text += (text.empty() ? "" : "\n") + latex_prose(finding) + "\n";
  return text;
}

std::string latex_macros(const Document& document) {
  std::string text = "% Written by `torus report`. Times are in nanoseconds per round.\n";
  for (const Macro& macro : document.macros) {
    text += fmt::format("\\newcommand{{\\Torus{}}}{{{}}}\n", macro.name, latex_text(macro.text));
  }
  text +=
      "% \\TorusTime{experiment/point} gives the time of any point below.\n"
      "\\newcommand{\\TorusTime}[1]{\\ifcsname torus:#1\\endcsname\\csname torus:#1\\endcsname\\else(not "
      "measured)\\fi}\n";
  for (const Macro& time : document.times) {
    text += fmt::format("\\expandafter\\def\\csname torus:{}\\endcsname{{{}}}\n", time.name,
                        latex_text(time.text));
  }
  return text;
}

std::string latex_part(const Document& document, bool is_appendix) {
  std::string text = fmt::format("{}{}", part_opening, layout_commands);
  for (const Section& section : document.sections) {
    if (section.in_appendix == is_appendix) text += latex_section(section, any_page);
  }
  return text + "\\par\\endgroup\n";
}

std::string latex_chapter(const Document& document) {
  std::string text = fmt::format("{}{}\\begin{{document}}\n\\sloppy\n\\chapter{{Results}}\n", chapter_opening,
                                 layout_commands);
  bool in_appendix = false;
  for (const Section& section : document.sections) {
    if (section.in_appendix && !std::exchange(in_appendix, true)) text += "\n\\appendix\n";
    text += latex_section(section, own_page);
  }
  text +=
      "\n\\chapter{The macros}\n\nYour own text gets these from \\texttt{macros.tex}. Times are in "
      "nanoseconds per round. Each experiment's file says which rows its numbers come from.\n\n";
  for (const Macro& macro : document.macros)
    text += fmt::format("\\texttt{{\\char92 Torus{}}}\\dotfill{{}} {}\\par\n", latex_prose(macro.name),
                        latex_prose(macro.text));
  return text + "\n\\end{document}\n";
}

}  // namespace torus::report
