// A folder of stored measurements: manifest.json, summary.csv, samples.csv and kernels/.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "measure/manifest.hpp"
#include "measure/row.hpp"
#include "measure/runs.hpp"

namespace torus::measure {

inline const std::string whole_round = "whole";

// What a round's time is broken down into; each has the column NAME_ns.
inline const std::vector<std::string> breakdown_parts{"compute", "waiting", "transport", "summary",
                                                      "remainder"};

struct PointResult {
  Row row;
  std::map<std::string, RunsByRepeat> runs;  // by part of the round

  bool ok() const;  // it has a time
  Repeats times() const;
};

struct Results {
  Manifest manifest;
  std::vector<PointResult> points;
};

// The kernels that the rows name are taken from the folder `sources`.
void store_results(const std::filesystem::path& folder, const Results& results,
                   const std::filesystem::path& sources);

Results load_results(const std::filesystem::path& folder);

// Fills in the columns "rank", "also_differs" and "repeats_needed".
void rank_points(std::vector<PointResult>& points);

}  // namespace torus::measure
