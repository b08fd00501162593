// The columns of summary.csv, and the cells that need no timing.
#pragma once

#include <string>
#include <vector>

#include "engine/description.hpp"
#include "measure/preparation.hpp"
#include "measure/row.hpp"
#include "measure/sweep.hpp"

namespace torus::measure {

// In their order. After them come set.NAME, load.NAME and record.NAME for the names that occur.
const std::vector<std::string>& summary_columns();

Row facts_of(const Point& point);
Row facts_of(const Task& task);
Row facts_of(const Description& description);
Row facts_of(const Verification& verification, const Program& program);

// The cells of `newer` replace those that are there.
void update(Row& row, const Row& newer);

}  // namespace torus::measure
