#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "measure/results.hpp"

namespace torus::measure {

// All experiments in these folders or below them, by name, with their shards merged. Rejects a folder that
// holds none, and shards from different machines or definitions. `warnings` gets a line for each gap.
std::vector<Results> gather_results(const std::vector<std::filesystem::path>& folders,
                                    std::vector<std::string>& warnings);

}  // namespace torus::measure
