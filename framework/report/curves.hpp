// Rows as curves, and where the lead passes from one to another.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "measure/presentation.hpp"
#include "report/columns.hpp"
#include "report/plotting.hpp"

namespace torus::report {

struct Curve {
  std::string name, backend;
  bool on_gpu = false;
  std::map<double, Reading> readings;  // by x
};

std::vector<Curve> curves_of(const Rows& rows, const measure::Figure& figure);

struct Crossover {
  std::string winner, loser;
  double x = 0, y = 0;  // between two measured points, on logarithmic axes
};

// Where the lowest GPU curve passes the lowest CPU curve, and where the lowest GPU curve changes. A lead
// counts only where the intervals are apart and the gap is not too small to be real.
std::vector<Crossover> find_crossovers(const std::vector<Curve>& curves);

}  // namespace torus::report
