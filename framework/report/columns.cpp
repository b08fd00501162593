#include "report/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "measure/printing.hpp"

namespace torus::report {
namespace {

struct ColumnStyle {
  std::string heading, axis_label;
  double scale = 1;
};

const ColumnStyle* style_of_column(const std::string& column) {
  static const std::map<std::string, ColumnStyle> styles{
      {"ns_per_round", {"ns/round", "Time per round (ns)"}},
      {"launch_ns", {"Launch (µs)", "Cost of a launch (µs)", 1e-3}},
      {"node_updates_per_second", {"Updates/ns", "Node updates per ns", 1e-9}},
      {"bytes_per_second", {"GB/s", "State moved (GB/s)", 1e-9}},
      {"compile_seconds", {"Compile (s)", "Time to compile (s)"}},
      {"compute_ns", {"Compute", "Compute (ns per round)"}},
      {"waiting_ns", {"Waiting", "Waiting (ns per round)"}},
      {"transport_ns", {"Transport", "Transport (ns per round)"}},
      {"summary_ns", {"Summary", "Summary (ns per round)"}},
      {"remainder_ns", {"Remainder", "Remainder (ns per round)"}},
      {"operations", {"Operations", "Operations per node and round"}},
      {"halo", {"Halo", "Halo depth (rounds per exchange)"}},
      {"threads_per_block", {"Threads/block", "Threads per block"}},
      {"nodes_per_thread", {"Nodes/thread", "Nodes per thread"}},
      {"sweep", {"Case", "Case"}},
      {"label", {"Point", "Point"}},
      {"nodes_in_thread", {"Nodes/thread", "Nodes per thread"}},
      {"links_shuffle", {"By shuffle", "Reads by shuffle per round"}},
      {"links_shared", {"By shared", "Reads of shared memory per round"}},
      {"links_global", {"By global", "Reads of global memory per round"}},
      {"verified_rounds", {"Round", "Round"}}};
  const auto style = styles.find(column);
  return style == styles.end() ? nullptr : &style->second;
}

// Any other column's own name says enough.
std::string plain_name(std::string column) {
  if (const std::size_t dot = column.find('.'); dot != std::string::npos) return column.substr(dot + 1);
  std::replace(column.begin(), column.end(), '_', ' ');
  if (!column.empty() && column[0] >= 'a' && column[0] <= 'z') column[0] += 'A' - 'a';
  return column;
}

// Their digits are a name or a result, not a measurement.
bool is_verbatim(const std::string& column) {
  return column.find('.') != std::string::npos || column == "digest" || column == "size" ||
         column == "block" || column == "seed" || column == "label" || column == "sweep";
}

}  // namespace

Rows timed_rows(const measure::Results& results, const measure::Filter& only) {
  Rows rows;
  for (const measure::PointResult& point : results.points) {
    const bool passes = std::all_of(only.begin(), only.end(), [&](const auto& condition) {
      const auto& [column, values] = condition;
      return std::find(values.begin(), values.end(), text_in(point.row, column)) != values.end();
    });
    if (point.ok() && passes) rows.push_back(&point.row);
  }
  return rows;
}

GpuLimits gpu_of(const Row& row, const Machine& machine) {
  const auto gpu = std::find_if(machine.gpus.begin(), machine.gpus.end(),
                                [&](const GpuLimits& card) { return card.name == text_in(row, "device"); });
  return gpu == machine.gpus.end() ? GpuLimits{} : *gpu;
}

bool have_full_intervals(const Rows& rows) {
  return std::all_of(rows.begin(), rows.end(),
                     [](const Row* row) { return number_in(*row, "confidence") >= 0.95; });
}

std::string heading_of(const std::string& column) {
  const ColumnStyle* style = style_of_column(column);
  return style != nullptr ? style->heading : plain_name(column);
}

std::string axis_label_of(const std::string& column) {
  const ColumnStyle* style = style_of_column(column);
  return style != nullptr ? style->axis_label : plain_name(column);
}

double scale_of(const std::string& column) {
  const ColumnStyle* style = style_of_column(column);
  return style != nullptr ? style->scale : 1;
}

std::string shown(const Row& row, const std::string& column) {
  const std::optional<double> stored = number_in(row, column);
  if (!stored || is_verbatim(column)) return text_in(row, column);
  const double value = *stored * scale_of(column);
  return value == std::floor(value) && std::abs(value) < 100 ? fmt::format("{:.0f}", value)
                                                             : measure::readable(value);
}

}  // namespace torus::report
