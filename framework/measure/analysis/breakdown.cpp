#include "measure/analysis/analysis.hpp"

namespace torus::measure {
namespace {

// The time of one part, less that of another if given, within each process that timed both.
Repeats paired_gaps(const Row& row, Part more, std::optional<Part> less = std::nullopt) {
  const std::map<int, Line> base = less ? fit_repeats(row.runs.at(*less)) : std::map<int, Line>{};
  Repeats gaps;
  for (const auto& [repeat, line] : fit_repeats(row.runs.at(more))) {
    if (!less) gaps.push_back(line.slope);
    if (base.contains(repeat)) gaps.push_back(line.slope - base.at(repeat).slope);
  }
  return gaps;
}

}  // namespace

// Waiting and transport are each added alone to the bare arithmetic. The summary and the network are taken
// away from the whole round instead, so that they are charged with the waits that they cause.
std::map<std::string, Repeats> parts_of_round(const Row& row) {
  const auto has = [&](Part part) { return row.runs.contains(part); };
  std::map<std::string, Repeats> parts;
  if (has(Part::no_network)) parts["network"] = paired_gaps(row, Part::whole, Part::no_network);
  if (has(Part::compute) && has(Part::compute_and_waiting) && has(Part::compute_and_transport)) {
    const Part kernel = has(Part::no_network) ? Part::no_network : Part::whole;
    parts["compute"] = paired_gaps(row, Part::compute);
    parts["waiting"] = paired_gaps(row, Part::compute_and_waiting, Part::compute);
    parts["transport"] = paired_gaps(row, Part::compute_and_transport, Part::compute);
    parts["summary"] = has(Part::no_summary) ? paired_gaps(row, kernel, Part::no_summary) : Repeats{0.0};
  } else if (has(Part::no_network)) {
    parts["compute"] = paired_gaps(row, Part::no_network);  // all that a CPU does besides
  }
  if (std::ranges::any_of(parts, [](const auto& part) { return part.second.empty(); })) parts.clear();
  return parts;
}

void add_breakdown(Row& row) {
  using Cell = Quantity Row::*;
  static const std::map<std::string, std::tuple<Cell, Cell, Cell>> cells{
      {"compute", {&Row::compute_ns, &Row::compute_low, &Row::compute_high}},
      {"waiting", {&Row::waiting_ns, &Row::waiting_low, &Row::waiting_high}},
      {"transport", {&Row::transport_ns, &Row::transport_low, &Row::transport_high}},
      {"summary", {&Row::summary_ns, &Row::summary_low, &Row::summary_high}},
      {"network", {&Row::network_ns, &Row::network_low, &Row::network_high}}};
  for (const auto& [name, times] : parts_of_round(row)) {
    const Estimate part = estimate_median(times);
    const auto [middle, low, high] = cells.at(name);
    std::tie(row.*middle, row.*low, row.*high) = std::tie(part.median, part.low, part.high);
    row.remainder_ns = row.remainder_ns.value_or(*row.ns_per_round) - part.median;
  }
}

}  // namespace torus::measure
