// The figures of an experiment.
#pragma once

#include <string>
#include <vector>

#include "measure/results.hpp"
#include "report/columns.hpp"
#include "report/document.hpp"

namespace torus::report {

// Those that the experiment asks for or else some that suit its points, less any with nothing to show.
std::vector<Chart> charts_of(const measure::Results& results, const std::string& name);

// One of them, with the rows that it can show.
struct Sketch {
  std::string name;
  measure::Figure figure;
  Rows rows;
  const Machine& machine;
};

Chart bar_chart(const Sketch& sketch);
Chart breakdown_chart(const Sketch& sketch);
Chart line_chart(const Sketch& sketch);

}  // namespace torus::report
