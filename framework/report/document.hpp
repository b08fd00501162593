// A report's content, in plain text, and the languages that it is set in.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace torus::report {

struct Tabular {
  std::string name, caption;
  std::vector<std::string> headings;
  std::vector<bool> numeric;  // per column
  std::vector<std::vector<std::string>> rows;
  std::string key;  // to letters in its cells; it is part of the table, which may be used without its caption
};

struct Chart {
  std::string name, caption;
  std::string script, data;  // for gnuplot
  std::string svg, pdf;      // empty until it is drawn
  double width_inches = 0;
};

// A paragraph whose first words stand out.
struct Passage {
  std::string lead, text;
};

struct CodeListing {
  std::string caption, text;
  std::string file;  // its name in listings/, if it is also kept there
};

// It is set in this order: question, findings, passages, remarks, listings, charts, tables.
struct Section {
  std::string name, title, question;
  std::vector<std::string> remarks;
  std::vector<Chart> charts;
  std::vector<Tabular> tables;
  std::vector<std::string> findings;
  std::vector<Passage> passages;
  std::vector<CodeListing> listings;
  bool in_appendix = false;
};

struct Macro {
  std::string name, text;
};

struct Document {
  std::vector<Section> sections;
  std::vector<Macro> macros;
  std::vector<Macro> times;  // by "experiment/point"
};

// A bare booktabs tabular, so that the thesis chooses its float and caption.
std::string latex_table(const Tabular& table);

// Bare paragraphs.
std::string latex_findings(const Section& section);

std::string latex_macros(const Document& document);

// The sections of the chapter, or its appendix, for a document of any width to include.
std::string latex_part(const Document& document, bool is_appendix);
// A document that compiles by itself, and includes the macros, all tables and the charts that were drawn.
std::string latex_chapter(const Document& document);

// One page that needs no other file and no script.
std::string html_page(const Document& document);

// All of it from the list of contents on.
std::string html_body(const Document& document);

// A user's words as text, and nothing but text, in each of those languages.

// Needs no package. A character that pdflatex has no glyph for is shown by its code.
std::string latex_text(std::string_view text);

// As latex_text(), and a word too long for a line may break anywhere.
std::string latex_prose(std::string_view text);

// What may stand in a verbatim environment, in lines of at most so many characters.
std::string latex_verbatim(std::string_view text, std::size_t columns);

std::string html_text(std::string_view text);

// With its quotes, which are single: within double ones gnuplot runs what stands between backquotes.
std::string gnuplot_string(std::string_view text);

// Letters, digits and single hyphens: fit for a file's name and a LaTeX label.
std::string slug(std::string_view text);

}  // namespace torus::report
