#include "measure/conclusion.hpp"

#include <algorithm>

#include "measure/facts.hpp"

namespace torus::measure {
namespace {

// So that a row of summary.csv is one line, for grep and its kin.
std::string on_one_line(std::string text) {
  std::replace(text.begin(), text.end(), '\n', ' ');
  return text;
}

Row timing_cells(const Findings& findings, const Row& facts) {
  const Estimate time = estimate_median(times_of(findings.runs));
  const double lowest_clock = lowest_fair_clock(findings.runs);
  std::vector<double> clocks;
  int discarded = 0;
  for (const auto& [repeat, runs] : findings.runs) {
    for (const TimedRun& run : runs) {
      if (run.clock_mhz < lowest_clock) ++discarded;
      if (run.clock_mhz >= lowest_clock) clocks.push_back(run.clock_mhz);
    }
  }
  const auto per_second = [&](const char* column) {
    return measured_text(number_in(facts, column).value_or(0) * 1e9 / time.median);
  };
  return {{"ns_per_round", measured_text(time.median)},
          {"ci_low", measured_text(time.low)},
          {"ci_high", measured_text(time.high)},
          {"confidence", measured_text(time.confidence)},
          {"repeats", std::to_string(time.count)},
          {"node_updates_per_second", per_second("nodes")},
          {"bytes_per_second", per_second("bytes_per_round")},
          {"launch_ns", measured_text(launch_time_of(findings.runs))},
          {"setup_seconds", measured_text(median(findings.setup_seconds))},
          {"clock_mhz", lowest_clock > 0 ? measured_text(median(clocks)) : ""},
          {"discarded_runs", std::to_string(discarded)}};
}

// The time of one part less that of another, within each process that timed both.
std::vector<double> paired_gaps(const PointResult& result, const std::string& more, const std::string& less) {
  const std::map<int, Line> base = less.empty() ? std::map<int, Line>{} : fit_repeats(result.runs.at(less));
  std::vector<double> gaps;
  for (const auto& [repeat, line] : fit_repeats(result.runs.at(more))) {
    if (less.empty()) gaps.push_back(line.slope);
    if (base.contains(repeat)) gaps.push_back(line.slope - base.at(repeat).slope);
  }
  return gaps;
}

// Waiting and transport are each added alone to the bare arithmetic. The summary is taken away from the whole
// round instead, so that it is charged with the waits that it causes. Nothing forces the parts to add up.
Row breakdown_cells(const PointResult& result) {
  const std::map<std::string, std::vector<double>> parts{
      {"compute", paired_gaps(result, "compute", "")},
      {"waiting", paired_gaps(result, "compute+waiting", "compute")},
      {"transport", paired_gaps(result, "compute+transport", "compute")},
      {"summary", result.runs.contains("no summary") ? paired_gaps(result, whole_round, "no summary")
                                                     : std::vector<double>{0}}};
  Row cells;
  double remainder = median(result.times());
  for (const auto& [name, gaps] : parts) {
    if (gaps.empty()) return {};
    const Estimate part = estimate_median(gaps);
    cells[name + "_ns"] = measured_text(part.median);
    cells[name + "_low"] = measured_text(part.low);
    cells[name + "_high"] = measured_text(part.high);
    remainder -= part.median;
  }
  cells["remainder_ns"] = measured_text(remainder);
  return cells;
}

void add_breakdown(PointResult& result, const Subject& subject, const Evidence& evidence) {
  if (!subject.breakdown || text_in(result.row, "ran_on") != "GPU") return;
  for (const Part& part : ablations_of(subject)) {
    const Findings findings = findings_on(subject, part.name, evidence);
    result.runs[part.name] = findings.runs;
    if (findings.status == "ok") continue;
    std::string& notes = result.row["notes"];
    notes += (notes.empty() ? "no breakdown: " : "; no breakdown: ") + findings.reason;
    return;
  }
  update(result.row, breakdown_cells(result));
}

}  // namespace

PointResult conclude(const Subject& subject, const Evidence& evidence, const std::string& stopped_by) {
  const Findings whole = findings_on(subject, whole_round, evidence);
  PointResult result{subject.facts, {{whole_round, whole.runs}}};
  update(result.row, whole.facts);
  update(result.row, {{"status", whole.status}, {"reason", on_one_line(whole.reason)}});
  if (!result.ok()) return result;
  if (result.times().empty()) {
    update(result.row, {{"status", "failed"}, {"reason", std::string(no_valid_sample)}});
    return result;
  }
  update(result.row, timing_cells(whole, subject.facts));
  result.row["stopped_by"] = stopped_by;
  add_breakdown(result, subject, evidence);
  return result;
}

}  // namespace torus::measure
