// What a round is made of, for the cost model. Each term is a count that follows from the model and the
// launch geometry, without running anything.
#pragma once

#include <string>
#include <vector>

#include "devices/machine.hpp"
#include "measure/row.hpp"

namespace torus::report {

struct CostTerm {
  std::string name;
  double count = 0;
};

// The same terms in the same order for all rows that ran on a GPU, and others for those on a CPU.
std::vector<CostTerm> cost_terms_of(const measure::Row& row, const Machine& machine);

}  // namespace torus::report
