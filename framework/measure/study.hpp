// Measuring experiments into folders. `bench` is a study of one.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "measure/experiment.hpp"
#include "measure/manifest.hpp"
#include "measure/results.hpp"
#include "measure/worker.hpp"

namespace torus::measure {

struct Study {
  std::vector<Experiment> experiments;
  std::filesystem::path folder;
  bool folder_each = true;  // else its one experiment goes straight into `folder`, which must be unused
  Shard shard;
  Method method;
  bool overwrite = false;
  std::string command;
};

// The points of each experiment that fall to the study's shard.
std::vector<std::vector<Point>> points_in_shard(const Study& study);

// Measures what is not stored yet, stores each experiment as it is finished, and returns them all. Stored
// measurements of another machine, model or method are neither used nor, unless asked, overwritten.
std::vector<Results> run_study(const Study& study, const Machine& machine, const Launcher& launch,
                               const std::function<void(const std::string&)>& note);

}  // namespace torus::measure
