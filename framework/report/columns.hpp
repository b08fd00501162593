// How the columns of summary.csv are named, shown and chosen from.
#pragma once

#include <string>
#include <vector>

#include "measure/presentation.hpp"
#include "measure/results.hpp"

namespace torus::report {

using measure::number_in;
using measure::Row;
using measure::text_in;

using Rows = std::vector<const Row*>;

// The points that have a time and pass the filter.
Rows timed_rows(const measure::Results& results, const measure::Filter& only = {});

// The card that the row was measured on; one with no limits given if it ran on the CPU.
GpuLimits gpu_of(const Row& row, const Machine& machine);

// Whether each was repeated often enough for a 95% interval.
bool have_full_intervals(const Rows& rows);

std::string heading_of(const std::string& column);     // short, with its unit
std::string axis_label_of(const std::string& column);  // in full, with its unit

// What a stored number is multiplied by to be in that unit.
double scale_of(const std::string& column);

// Rounded for a reader, in that unit.
std::string shown(const Row& row, const std::string& column);

}  // namespace torus::report
