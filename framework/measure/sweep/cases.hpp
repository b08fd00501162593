// A benchmark case is a point with all that can be known of it before anything runs.
#pragma once

#include "measure/sweep/experiment.hpp"

namespace torus::measure {

// What a round asks of any machine, per node. Both sides of a choice are counted, and what never changes
// between rounds only if the model runs as written.
struct Workload {
  double operations = 0;       // all of them
  double slow_operations = 0;  // of those: divisions, roots, functions and random numbers
  int summaries = 0;
  int bytes = 0;  // were each carried field read and written once, and each constant one read
};

Workload workload_of(const Program& program, bool with_records, bool as_written = false);

// Whether the interpreter gets through so many rounds in about two seconds.
bool reference_can_afford(const Program& program, std::uint64_t rounds);

constexpr std::uint64_t fewest_rounds_to_verify = 3;

// What verifying a case asks of the machine.
struct Demand {
  bool large = false;  // too much so for the reference to be its oracle
  bool tunes = false;  // it is `auto`, which chooses by timing
  double bytes = 0;
};

struct BenchmarkCase {
  Point point;
  std::string key;  // the same only for the same model text, settings and files
  Row row;          // skipped, if no machine could measure it
  bool breakdown = false;
  Demand demand;

  bool needs_gpu() const;

  // Those that its breakdown needs besides the whole.
  std::vector<Part> ablations() const;
};

// Whether a case's row could pass once it is measured. Until then it lacks the cells that its engine settles.
bool may_pass(const Row& row, const Filter& filter);

// Rejects a model that compiles for none of the points.
std::vector<BenchmarkCase> cases_of(const std::vector<Point>& points, bool breakdown);

// For each point of each experiment, its shard, from 1. An experiment is one ranking, and stays whole unless
// it is far more than one shard's share. Even then the points of one job stay together, as do those of a
// ratio.
std::vector<std::vector<int>> deal_to_shards(const std::vector<Experiment>& experiments, int shards);

}  // namespace torus::measure
