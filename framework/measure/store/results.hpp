// A folder of stored measurements: manifest.json, summary.csv, samples.csv and kernels/.
#pragma once

#include <filesystem>
#include <set>

#include "devices/machine.hpp"
#include "language/model.hpp"
#include "measure/store/presentation.hpp"

namespace torus::measure {

// Of a results folder as a whole. Version 1 had its own copy of each kernel header, and no counts of rows.
constexpr int results_format_version = 2;

struct Shard {
  int index = 1, count = 1;
};

// As `torus emit --style plain` prints it.
struct PlainKernel {
  std::string backend, text, why_none;
};

// What it takes to repeat a measurement. It is written last, so a folder with one is whole.
struct Manifest {
  int format_version = results_format_version;
  std::string experiment;
  std::string definition;  // a fingerprint of all its points and the method, the same in every shard
  Shard shard;
  std::string command, date, program_version, commit;
  std::vector<ModelSource> models;
  std::set<std::string> seed;  // those that the points use
  std::set<Math> math;
  Method method;
  Machine machine;
  Presentation presentation;
  std::map<std::string, std::size_t> rows;  // of each table, by its file's name
  // Older manifests lack these.
  std::vector<Names> sweeps_of_models;     // in the order of `models`
  std::vector<PlainKernel> plain_kernels;  // of the first model

  // Null if an older manifest has several of that name.
  const ModelSource* model_of(const Row& row) const;
};

void write_manifest(const std::filesystem::path& path, const Manifest& manifest);

// Rejects one that is damaged, or of a newer version than this program knows.
Manifest read_manifest(const std::filesystem::path& path);

// One line, equal for machines whose timings may be pooled.
std::string identity_of(const Machine& machine);

struct Results {
  Manifest manifest;
  std::vector<Row> points;

  // Those that have a time and pass the filter.
  Rows timed(const Filter& only = {}) const;
};

// A file of this name beside measurements says that they are due to be replaced.
constexpr const char* overwrite_mark = ".overwriting";

// Also ones that are damaged, but not the mixture that an interrupted store_results() leaves.
bool holds_results(const std::filesystem::path& folder);

void store_results(const std::filesystem::path& folder, const Results& results);

// Rejects tables that are damaged or cut short.
Results load_results(const std::filesystem::path& folder);

// Writes a kernel's text to `file`. The headers that were pasted into it, which are most of that text, become
// #include lines again. They go into the folder `headers`, named by their content, so that experiments,
// shards and builds can all share it.
void store_kernel(const std::string& text, const std::filesystem::path& file,
                  const std::filesystem::path& headers);

}  // namespace torus::measure
