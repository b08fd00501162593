#include "report/times.hpp"

#include <fmt/format.h>

#include <cmath>

#include "measure/analysis/printing.hpp"

namespace torus::report {

std::string TimeUnit::number(double time_ns) const { return measure::readable(time_ns / ns); }

TimeUnit unit_for(double ns) {
  const double size = std::abs(ns);
  if (size < 1e4) return {"ns", 1};
  if (size < 1e6) return {"µs", 1e3};
  return size < 1e9 ? TimeUnit{"ms", 1e6} : TimeUnit{"s", 1e9};
}

std::string duration(double ns) { return unit_for(ns).number(ns) + " " + unit_for(ns).name; }

std::string duration(double ns, double low, double high) {
  const TimeUnit unit = unit_for(ns);
  return fmt::format("{} ({}{}{})", duration(ns), unit.number(low), low < 0 ? " to " : "–",
                     unit.number(high));
}

bool is_round_time(const std::string& column) {
  return column == "ns_per_round" ||
         (column.ends_with("_ns") && column != "launch_ns" && measure::type_of_column(column));
}

}  // namespace torus::report
