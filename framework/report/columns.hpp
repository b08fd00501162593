// How the columns of summary.csv are named and shown.
#pragma once

#include "measure/analysis/printing.hpp"

namespace torus::report {

using measure::Row;
using measure::Rows;

// The card that the row was measured on; one with no limits given if it ran on the CPU.
GpuLimits gpu_of(const Row& row, const Machine& machine);

// Whether each was repeated often enough for a 95% interval.
bool have_full_intervals(const Rows& rows);

struct ColumnStyle {
  std::string heading, axis_label;  // short and in full, each with the unit, but for a round's times
  double scale = 1;                 // what a stored number is multiplied by to be in that unit
};

ColumnStyle style_of(const std::string& column);

// Rounded for a reader. A cell is given in that unit.
std::string shown(double value);
std::string shown(const Row& row, const std::string& column);

// "a, b and c".
std::string listed(const std::vector<std::string>& items);

// For the caption of what shows these parts of a breakdown.
std::string explain_parts(const Rows& rows, measure::Names parts);

}  // namespace torus::report
