#include "report/columns.hpp"

#include <fmt/format.h>

#include <cmath>

namespace torus::report {
namespace {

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

GpuLimits gpu_of(const Row& row, const Machine& machine) {
  const auto gpu = std::ranges::find(machine.gpus, row.device, &GpuLimits::name);
  return gpu == machine.gpus.end() ? GpuLimits{} : *gpu;
}

bool have_full_intervals(const Rows& rows) {
  return std::ranges::all_of(rows,
                             [](const Row* row) { return row->confidence >= 1 - measure::false_alarm_rate; });
}

ColumnStyle style_of(const std::string& column) {
  static const std::map<std::string, ColumnStyle> styles{
      {"ns_per_round", {"Round", "Time per round"}},
      {"launch_ns", {"Launch (µs)", "Cost of a launch (µs)", 1e-3}},
      {"node_updates_per_second", {"Updates/ns", "Node updates per ns", 1e-9}},
      {"bytes_per_second", {"GB/s", "State moved (GB/s)", 1e-9}},
      {"compile_seconds", {"Compile (s)", "Time to compile (s)"}},
      {"compute_ns", {"Compute", "Compute per round"}},
      {"waiting_ns", {"Waiting", "Waiting per round"}},
      {"transport_ns", {"Transport", "Transport per round"}},
      {"summary_ns", {"Summary", "Summary per round"}},
      {"network_ns", {"Network", "Between ranks, per round"}},
      {"remainder_ns", {"Remainder", "Remainder per round"}},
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
      {"route_hops", {"Hops", "Links per message"}},
      {"link_load_max", {"Busiest link", "Messages per round on the busiest link"}},
      {"link_load_mean", {"Mean link", "Messages per link and round"}},
      {"predicted_ns", {"Predicted", "Predicted round on a torus machine"}},
      {"link_latency", {"Hop (ns)", "Latency of a link (ns)"}},
      {"link_bandwidth", {"Link (GB/s)", "Bandwidth of a link (GB/s)"}},
      {measure::total_threads_column, {"Threads", "Threads of all ranks"}},
      {"verified_rounds", {"Round", "Round"}}};
  return styles.contains(column) ? styles.at(column) : ColumnStyle{plain_name(column), plain_name(column)};
}

std::string shown(double value) {
  return value == std::floor(value) && std::abs(value) < 100 ? fmt::format("{:.0f}", value)
                                                             : measure::readable(value);
}

std::string shown(const Row& row, const std::string& column) {
  const std::optional<double> stored = number_in(row, column);
  if (!stored || is_verbatim(column)) return text_in(row, column);
  return shown(*stored * style_of(column).scale);
}

std::string listed(const std::vector<std::string>& items) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i)
    text += (i == 0 ? "" : i + 1 == items.size() ? " and " : ", ") + items[i];
  return text;
}

std::string explain_parts(const Rows& rows, measure::Names parts) {
  const auto any_below_zero = [&](const std::string& part) {
    return std::ranges::any_of(rows,
                               [&](const Row* row) { return number_in(*row, part + "_ns").value_or(0) < 0; });
  };
  std::string text;
  if (std::erase(parts, "remainder") > 0) {
    text = " The remainder is the whole round less its parts.";
    if (any_below_zero("remainder"))
      text += " It is negative where parts overlap in time, so that together they cost less than apart.";
  }
  if (std::ranges::any_of(parts, any_below_zero))
    text +=
        " A part is negative where the round was slower without it, by noise or by another order of "
        "instructions.";
  for (const std::string& part : parts) {
    Rows measured = rows;
    std::erase_if(measured, [&](const Row* row) { return !number_in(*row, part + "_ns"); });
    const auto spans_zero = [&](const Row* row) {
      return number_in(*row, part + "_low") < 0 && number_in(*row, part + "_high") > 0;
    };
    if (!measured.empty() && std::ranges::all_of(measured, spans_zero))
      text += fmt::format(" The part “{}” cannot be told from zero in any row.", part);
  }
  return text;
}

}  // namespace torus::report
