// Dealing a study's points to its shards.
#pragma once

#include <vector>

#include "measure/experiment.hpp"

namespace torus::measure {

// For each point of each experiment, its shard, from 1. An experiment is one ranking, and stays whole unless
// it is far more than one shard's share. Even then the points of one job stay together, as do those of a
// ratio.
std::vector<std::vector<int>> deal_to_shards(const std::vector<Experiment>& experiments, int shards);

}  // namespace torus::measure
