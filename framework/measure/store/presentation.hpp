// What an experiment asks, and how its report shows the answer. None of it changes what is measured.
#pragma once

#include "measure/store/row.hpp"

namespace torus::measure {

// The rows whose cell in each of these columns is one of the values listed.
using Filter = std::map<std::string, std::vector<std::string>>;

inline bool passes(const Row& row, const Filter& filter) {
  return std::ranges::all_of(filter, [&](const auto& condition) {
    return std::ranges::count(condition.second, text_in(row, condition.first)) > 0;
  });
}

enum class FigureKind { bars, lines, breakdown };
enum class LogAxes { none, x, y, xy };
inline Names names_of(FigureKind) { return {"bars", "lines", "breakdown"}; }
inline Names names_of(LogAxes) { return {"", "x", "y", "xy"}; }

// `x` and `series` are patterns for fill_in(); `y` is a column.
struct Figure {
  FigureKind kind = FigureKind::bars;
  std::string title;
  std::string x = "label", y = "ns_per_round", series = "backend_asked";
  std::string x_label;
  LogAxes log = LogAxes::none;
  Filter only;
  bool roofline = false, crossovers = false;

  bool is_logarithmic(LogAxes axis) const { return log == axis || log == LogAxes::xy; }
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

enum class FindingKind { compare, trend, lead, parts, agree };
inline Names names_of(FindingKind) { return {"compare", "trend", "lead", "parts", "agree"}; }

// A question that the report answers from the rows. `among`, `along` and `for_each` are patterns for
// fill_in().
struct Finding {
  FindingKind kind = FindingKind::compare;
  std::string about;                    // its opening words
  std::string among = "backend_asked";  // names the rivals
  std::string along;                    // its first column holds numbers
  std::string for_each;                 // parts the rows into cases that are answered apart
  Filter only;
  std::map<std::string, std::string> names;  // better words for what those patterns give

  bool operator==(const Finding&) const = default;
};

// A cause that timing cannot show. It is fixed text, so it says where it comes from.
struct Cause {
  std::string text, card, tool;

  bool operator==(const Cause&) const = default;
};

struct Presentation {
  std::string title, question;
  std::vector<std::string> table;  // its columns
  std::vector<Figure> figures;
  std::vector<Number> numbers;
  std::vector<Finding> findings;
  std::vector<Cause> causes;
  std::string after;  // the experiment that it follows in a report

  bool operator==(const Presentation&) const = default;
};

}  // namespace torus::measure
