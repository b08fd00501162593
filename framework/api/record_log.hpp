// The file of --record: a row per round and copy.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "api/course.hpp"
#include "core/files.hpp"

namespace torus {

// The file is untouched until the first publish() replaces it whole. Later ones append.
class RecordLog {
 public:
  // A resumed course keeps the file's rows up to its checkpoint.
  RecordLog(std::filesystem::path path, const Course& course);

  // Of the simulation's present round, whose records are `seen`. A copy that has stopped gets one last row.
  void add(const Simulation& simulation, const Observation& seen);

  void publish();

 private:
  std::vector<std::string> columns() const;
  std::vector<std::string> row(std::uint64_t round, std::size_t copy, const Observation& seen) const;
  void keep_rows_up_to(std::uint64_t round);
  void write(const std::vector<std::string>& cells);

  std::filesystem::path path_;
  const Job& job_;
  std::vector<Figure> params_;
  std::vector<std::uint64_t> next_round_;  // per copy, the first that has no row yet
  std::optional<AtomicFile> replacement_;
  std::string unpublished_;  // once the replacement is in place
};

}  // namespace torus
