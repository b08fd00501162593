// A report's content, before it is set in LaTeX or HTML. All text in it is plain.
#pragma once

#include <string>
#include <vector>

namespace torus::report {

struct Sheet {
  std::string name, caption;
  std::vector<std::string> headings;
  std::vector<bool> numeric;  // per column
  std::vector<std::vector<std::string>> rows;
};

struct Chart {
  std::string name, caption;
  std::string script, data;  // for gnuplot
  std::string svg, pdf;      // empty until it is drawn
};

struct Section {
  std::string name, title, question;
  std::vector<std::string> remarks;
  std::vector<Chart> charts;
  std::vector<Sheet> sheets;
};

struct Macro {
  std::string name, text;
};

struct Document {
  std::vector<Section> sections;
  std::vector<Macro> macros;
  std::vector<Macro> times;  // by "experiment/point"
};

}  // namespace torus::report
