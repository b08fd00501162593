#include "report/cost_terms.hpp"

#include <algorithm>
#include <cmath>

#include "codegen/policies.hpp"
#include "report/columns.hpp"

namespace torus::report {
namespace {

class RoundCounts {
 public:
  explicit RoundCounts(const Row& row) : row_(row) {}

  double operator[](const char* column) const { return number_in(row_, column).value_or(0); }
  double at_least_one(const char* column) const { return std::max(1.0, (*this)[column]); }
  double is(const char* column, const std::string& value) const {
    return text_in(row_, column) == value ? 1 : 0;
  }
  double any(const char* column) const { return (*this)[column] > 0 ? 1 : 0; }

 private:
  const Row& row_;
};

void add_sync_terms(std::vector<CostTerm>& terms, const RoundCounts& of, const SyncPolicy& sync) {
  const std::string name(sync.name), under = " (" + name + " sync)";
  const double used = of.is("sync", name);
  // A round without an exchange still takes a launch, and one warp needs no barrier.
  const double exchanges = sync.is_persistent() ? of["exchanges"] : of.at_least_one("exchanges");
  const bool one_warp = sync.launch == Launch::one_block && of["nodes"] / of.at_least_one("copies") <= 32;
  const double waits = one_warp ? 0 : used * (exchanges / of.at_least_one("halo") + of["hop_steps"]);
  terms.push_back({"Wait" + under, waits});
  if (sync.is_persistent() && sync.can_sweep())
    terms.push_back({"Wait" + under + ", per block", waits * of["blocks"]});
  if (sync.board == Board::mail) terms.push_back({"Summary" + under, used * of["summaries"]});
}

std::vector<CostTerm> waiting_terms(const RoundCounts& of) {
  std::vector<CostTerm> terms;
  for (const SyncPolicy& sync : sync_policies()) add_sync_terms(terms, of, sync);
  for (const SummaryPolicy& summary : summary_policies()) {
    const std::string name(summary.name);
    if (summary.tally != Tally::per_node)
      terms.push_back({"Summary (" + name + ")", of.is("summary", name) * of["summaries"]});
  }
  terms.push_back({"Hop of a summary", of["hop_steps"]});
  return terms;
}

// A thread's chain of dependent steps costs their latency. All threads of one multiprocessor share its
// throughput, and the busiest sets the pace.
std::vector<CostTerm> working_terms(const RoundCounts& of, const GpuLimits& gpu) {
  const double chain = of.at_least_one("nodes_in_thread") * of.at_least_one("tiles_per_block");
  const double blocks = of.at_least_one("blocks"), halo = of.at_least_one("halo");
  const double turns = std::ceil(blocks / std::max(gpu.multiprocessors, 1));
  const double load = turns * of["threads_per_block"] * chain, share = turns / blocks;
  const double in_memory = (1 - of.is("skeleton", "resident")) * of["bytes_per_round"] / halo;
  const double beyond_l2 = of["bytes_per_round"] > static_cast<double>(gpu.l2_bytes) ? 1 : 0;
  return {
      {"Round", 1},
      {"Latency of shuffles", of.any("links_shuffle")},
      {"Latency of shared memory", of.any("links_shared")},
      {"Latency of L1", of.is("cache", "L1") / halo},
      {"Latency of L2", of.is("cache", "L2") / halo},
      {"Further node in a thread", chain - 1},
      {"Read by shuffle, per multiprocessor", of["links_shuffle"] * share},
      {"Read of shared memory, per multiprocessor", of["links_shared"] * share},
      {"Read through L1, per multiprocessor", of.is("cache", "L1") * of["links_global"] * share},
      {"Read through L2, per multiprocessor", of.is("cache", "L2") * of["links_global"] * share},
      {"Atomic add to a neighbour", of.is("backend", "scatter") * (of["links_global"] + of["links_shared"])},
      {"Byte of state in L2", in_memory * (1 - beyond_l2)},
      {"Byte of state in memory", in_memory * beyond_l2},
      {"Latency of an f32 operation", of.is("precision", "f32") * of["operations"]},
      {"Latency of an f64 operation", of.is("precision", "f64") * of["operations"]},
      {"f32 operation, per multiprocessor", of.is("precision", "f32") * of["operations"] * load},
      {"f64 operation, per multiprocessor", of.is("precision", "f64") * of["operations"] * load},
      {"Division or function, per multiprocessor", of["slow_operations"] * load},
      {"Term of a summary, per multiprocessor", of["summaries"] * load}};
}

std::vector<CostTerm> cpu_terms(const RoundCounts& of) {
  std::vector<CostTerm> terms;
  for (const std::string backend : {"cpu", "reference"}) {
    const double used = of.is("backend", backend), nodes = used * of["nodes"] / of.at_least_one("threads");
    terms.insert(terms.end(),
                 {{"Round (" + backend + ")", used},
                  {"Wait for threads (" + backend + ")", of["threads"] > 1 ? used : 0},
                  {"Node, per thread (" + backend + ")", nodes},
                  {"Operation, per thread (" + backend + ")", nodes * of["operations"]},
                  {"Division or function, per thread (" + backend + ")", nodes * of["slow_operations"]},
                  {"Term of a summary, per thread (" + backend + ")", nodes * of["summaries"]}});
  }
  return terms;
}

}  // namespace

std::vector<CostTerm> cost_terms_of(const Row& row, const Machine& machine) {
  const RoundCounts of(row);
  if (text_in(row, "ran_on") != "GPU") return cpu_terms(of);
  std::vector<CostTerm> terms = waiting_terms(of);
  const std::vector<CostTerm> working = working_terms(of, gpu_of(row, machine));
  terms.insert(terms.end(), working.begin(), working.end());
  return terms;
}

}  // namespace torus::report
