// Results with chosen times, for tests of what a report says of them.
#pragma once

#include "measure/analysis/analysis.hpp"

namespace torus::test {

// Its repeats are spread evenly over `doubt` to either side of `ns`.
inline measure::RunsByRepeat runs_around(double ns, double doubt = 0.005, int repeats = 12) {
  measure::RunsByRepeat runs;
  for (int repeat = 0; repeat < repeats; ++repeat)
    runs[repeat] = {{1, 1e-9 * ns * (1 + doubt * (2.0 * repeat / (repeats - 1) - 1))}};
  return runs;
}

inline measure::Row row_taking(const std::string& backend, double ns, std::uint64_t nodes = 100,
                               double doubt = 0.005, int repeats = 12) {
  measure::Row row{.label = backend, .backend_asked = backend, .nodes = nodes, .backend = backend};
  row.runs[measure::Part::whole] = runs_around(ns, doubt, repeats);
  const measure::Estimate time = measure::estimate_median(row.times());
  row.ns_per_round = time.median;
  row.ci_low = time.low;
  row.ci_high = time.high;
  row.confidence = time.confidence;
  row.repeats = repeats;
  return row;
}

inline measure::Results results_of(std::vector<measure::Row> rows, measure::Presentation presentation = {}) {
  measure::Results results{{.experiment = "trial", .presentation = std::move(presentation)}, std::move(rows)};
  measure::rank_points(results);
  return results;
}

}  // namespace torus::test
