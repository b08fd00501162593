#include <fmt/format.h>

#include "report/document.hpp"

namespace torus::report {
namespace {

constexpr std::string_view chapter_opening =
    R"(% A sample results chapter: run `pdflatex chapter.tex` in this folder.
% `torus report` rewrites it, so copy from it. Your own text needs only the two packages and macros.tex.
\documentclass[a4paper]{report}
\usepackage{booktabs,graphicx}
\input{macros}
\addtolength{\textwidth}{3cm}\addtolength{\oddsidemargin}{-1.5cm}
\addtolength{\textheight}{3cm}\addtolength{\topmargin}{-1.5cm}
\newcommand{\fitted}[1]{\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{#1}}
\begin{document}
\sloppy
\chapter{Results}

All times are per round, and each is the median over repeats in fresh processes. Every configuration was
verified before it was timed. The machine had \TorusGpu{} and \TorusCpu{}.
)";

std::string latex_row(const std::vector<std::string>& cells, const std::vector<bool>& numeric) {
  std::string row;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const bool negative = numeric[i] && cells[i].starts_with('-');
    row += (i == 0 ? "" : " & ") + (negative ? "$-$" + latex_text(cells[i].substr(1)) : latex_text(cells[i]));
  }
  return row + " \\\\\n";
}

std::string latex_section(const Section& section) {
  std::string text =
      fmt::format("\n\\section{{{}}}\\label{{sec:{}}}\n", latex_text(section.title), section.name);
  if (!section.question.empty()) text += fmt::format("\n\\emph{{{}}}\n", latex_text(section.question));
  for (const std::string& remark : section.remarks) text += "\n" + latex_text(remark) + "\n";
  for (const Chart& chart : section.charts) {
    if (chart.pdf.empty()) continue;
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
  return text + "\\clearpage\n";
}

}  // namespace

std::string latex_table(const Tabular& table) {
  std::string text = "\\begin{tabular}{";
  for (const bool numeric : table.numeric) text += numeric ? 'r' : 'l';
  text += "}\n\\toprule\n" + latex_row(table.headings, table.numeric) + "\\midrule\n";
  for (const auto& row : table.rows) text += latex_row(row, table.numeric);
  return text + "\\bottomrule\n\\end{tabular}%\n";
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

std::string latex_chapter(const Document& document) {
  std::string text(chapter_opening);
  text += "\n\\begin{center}\\small\\begin{tabular}{ll}\n\\toprule\nMacro & Value \\\\\n\\midrule\n";
  for (const Macro& macro : document.macros)
    text += fmt::format("\\verb|\\Torus{0}| & \\Torus{0} \\\\\n", macro.name);
  text += "\\bottomrule\n\\end{tabular}\\end{center}\n";
  for (const Section& section : document.sections) text += latex_section(section);
  return text + "\n\\end{document}\n";
}

}  // namespace torus::report
