// What an experiment asks, and how its report shows the answer. It is stored with the measurements.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace torus::measure {

// The rows whose cell in each of these columns is one of the values listed.
using Filter = std::map<std::string, std::vector<std::string>>;

// `x` and `series` are patterns for fill_in(); `y` is a column.
struct Figure {
  std::string kind = "bars";  // "bars", "lines" or "breakdown"
  std::string title;
  std::string x = "label", y = "ns_per_round", series = "backend_asked";
  std::string x_label;
  std::string log;  // the logarithmic axes: "x", "y" or "xy"
  Filter only;
  bool roofline = false, crossovers = false;

  bool operator==(const Figure&) const = default;
};

// A LaTeX macro for one cell, or for its ratio to the same cell of another row.
struct Number {
  std::string name;
  std::string column = "ns_per_round";
  Filter only, over;

  bool operator==(const Number&) const = default;
};

inline bool is_macro_name(const std::string& name) {
  return !name.empty() &&
         name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz") == std::string::npos;
}

struct Presentation {
  std::string title, question;
  std::vector<std::string> table;  // its columns
  std::vector<Figure> figures;
  std::vector<Number> numbers;

  bool operator==(const Presentation&) const = default;
};

}  // namespace torus::measure
