// An experiment, and the TOML file that describes one. experiments/README.md lists its keys.
#pragma once

#include "measure/store/results.hpp"
#include "measure/sweep/sweep.hpp"

namespace torus::measure {

struct Experiment {
  std::string name;
  std::vector<Point> points;
  bool breakdown = false;
  Presentation presentation;
  std::vector<Sweep> sweeps;  // that span the points, if it was read from a file
};

// `path` gives it its name, and is where the files that it names are looked for first.
Experiment parse_experiment(std::string_view bytes, const std::filesystem::path& path);

// Reads a path, or else the shipped experiment of that name, with or without its number; or "all" of them.
std::vector<Experiment> find_experiments(const std::string& path_or_name);

}  // namespace torus::measure
