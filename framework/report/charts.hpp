// The figures of an experiment.
#pragma once

#include "report/plotting.hpp"

namespace torus::report {

// Those that the experiment asks for, or some that suit its points. If it has any time, the first has rows.
std::vector<measure::Figure> figures_of(const measure::Results& results);

// Those of them that have something to show.
std::vector<Chart> charts_of(const measure::Results& results, const std::string& name);

// One of them, with the rows that it can show.
struct ChartInput {
  std::string name;
  measure::Figure figure;
  Rows rows;
  const Machine& machine;
  std::size_t ranked = 0;  // the timed rows of its experiment
};

Chart bar_chart(const ChartInput& input);
Chart breakdown_chart(const ChartInput& input);
Chart line_chart(const ChartInput& input);

struct Curve {
  std::string name, backend;
  bool on_gpu = false;
  std::map<double, PlottedValue> readings;  // by x
};

struct Crossover {
  std::string winner, loser;
  double behind_at = 0, ahead_at = 0;  // the nearest points with a real difference
  double x = 0, y = 0;                 // where the medians cross, on logarithmic axes
};

// Where the lowest GPU curve passes the lowest CPU curve, and where the lowest GPU curve changes. A lead
// counts only where a ranking of so many rows would call it real.
std::vector<Crossover> find_crossovers(const std::vector<Curve>& curves, std::size_t ranked);

}  // namespace torus::report
