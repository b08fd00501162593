// What each kind of finding says of one case.
#pragma once

#include "report/columns.hpp"

namespace torus::report {

struct Statement {
  std::string text;                         // a clause: no capital, no full stop
  std::string gist;                         // equal for cases that came out the same way
  std::vector<double> figures;              // what such cases may still differ in
  std::string likewise = "The same holds";  // how the sentence on those cases begins
  std::string figures_are = "factor";
};

// `rows` are timed, and there is at least one. `ranked` counts the timed rows of their whole experiment.
Statement statement_on(const measure::Finding& finding, const Rows& rows, std::size_t ranked);

// The row's words by one of the finding's patterns.
std::string name_by(const measure::Finding& finding, const std::string& pattern, const Row& row);

// The fastest row of each name that `among` gives, fastest first.
Rows rivals_in(const measure::Finding& finding, Rows rows);

}  // namespace torus::report
