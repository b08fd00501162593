// manifest.json: what it takes to repeat a measurement. It is written last, so a folder with one is whole.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "devices/machine.hpp"
#include "language/model.hpp"
#include "measure/method.hpp"
#include "measure/presentation.hpp"

namespace torus::measure {

// Of a results folder as a whole: the manifest and the two tables.
constexpr int results_format_version = 1;

struct Shard {
  int index = 1, count = 1;
};

struct Manifest {
  std::string experiment;
  std::string definition;  // a fingerprint of all its points and the method, the same in every shard
  Shard shard;
  std::string command, date, program_version, commit;
  std::vector<ModelSource> models;
  std::set<std::string> seed, math;  // those that the points use
  Method method;
  Machine machine;
  Presentation presentation;
};

void write_manifest(const std::filesystem::path& path, const Manifest& manifest);

// Rejects one that is damaged, or of a newer version than this program knows.
Manifest read_manifest(const std::filesystem::path& path);

// One line, equal for machines whose timings may be pooled.
std::string identity_of(const Machine& machine);

}  // namespace torus::measure
