#include <cmath>

#include "layout/policies.hpp"
#include "report/cost_model.hpp"

namespace torus::report {
namespace {

using measure::amount;

constexpr double warp_threads = 32;

double at_least_one(measure::Count count) { return std::max(1.0, amount(count)); }
double one_if(bool condition) { return condition ? 1 : 0; }

void add_sync_terms(std::vector<CostTerm>& terms, const Row& row, const SyncPolicy& sync) {
  const std::string name(sync.name), under = " (" + name + " sync)";
  const double used = one_if(row.sync == name);
  // A round without an exchange still takes a launch, and one warp needs no barrier.
  const double exchanges = sync.is_persistent() ? amount(row.exchanges) : at_least_one(row.exchanges);
  const bool one_warp =
      sync.launch == Launch::one_block && amount(row.nodes) / at_least_one(row.copies) <= warp_threads;
  const double waits = one_warp ? 0 : used * (exchanges / at_least_one(row.halo) + amount(row.hop_steps));
  terms.push_back({"Wait" + under, waits});
  if (sync.is_persistent() && sync.can_sweep())
    terms.push_back({"Wait" + under + ", per block", waits * amount(row.blocks)});
  if (sync.crossing == Crossing::mailbox) terms.push_back({"Summary" + under, used * amount(row.summaries)});
}

std::vector<CostTerm> waiting_terms(const Row& row) {
  std::vector<CostTerm> terms;
  for (const SyncPolicy& sync : sync_policies()) add_sync_terms(terms, row, sync);
  for (const SummaryPolicy& summary : summary_policies()) {
    const std::string name(summary.name);
    if (summary.totals != Totals::per_node)
      terms.push_back({"Summary (" + name + ")", one_if(row.summary == name) * amount(row.summaries)});
  }
  terms.push_back({"Hop of a summary", amount(row.hop_steps)});
  return terms;
}

// A thread's chain of dependent steps costs their latency. All threads of one multiprocessor share its
// throughput, and the busiest sets the pace.
std::vector<CostTerm> working_terms(const Row& row, const GpuLimits& gpu) {
  const double chain = at_least_one(row.nodes_in_thread) * at_least_one(row.tiles_per_block);
  const double blocks = at_least_one(row.blocks), halo = at_least_one(row.halo);
  const double turns = std::ceil(blocks / std::max(gpu.multiprocessors, 1));
  const double load = turns * amount(row.threads_per_block) * chain, share = turns / blocks;
  const double in_memory = one_if(row.skeleton != "resident") * amount(row.bytes_per_round) / halo;
  const double beyond_l2 = amount(row.bytes_per_round) > static_cast<double>(gpu.l2_bytes) ? 1 : 0;
  const double f32_operations = one_if(row.precision == Precision::f32) * amount(row.operations);
  const double f64_operations = one_if(row.precision == Precision::f64) * amount(row.operations);
  return {
      {"Round", 1},
      {"Latency of shuffles", one_if(row.links_shuffle > 0U)},
      {"Latency of shared memory", one_if(row.links_shared > 0U)},
      {"Latency of L1", one_if(row.cache == "L1") / halo},
      {"Latency of L2", one_if(row.cache == "L2") / halo},
      {"Further node in a thread", chain - 1},
      {"Read by shuffle, per multiprocessor", amount(row.links_shuffle) * share},
      {"Read of shared memory, per multiprocessor", amount(row.links_shared) * share},
      {"Read through L1, per multiprocessor", one_if(row.cache == "L1") * amount(row.links_global) * share},
      {"Read through L2, per multiprocessor", one_if(row.cache == "L2") * amount(row.links_global) * share},
      {"Atomic add to a neighbour",
       one_if(row.backend == "scatter") * (amount(row.links_global) + amount(row.links_shared))},
      {"Byte of state in L2", in_memory * (1 - beyond_l2)},
      {"Byte of state in memory", in_memory * beyond_l2},
      {"Latency of an f32 operation", f32_operations},
      {"Latency of an f64 operation", f64_operations},
      {"f32 operation, per multiprocessor", f32_operations * load},
      {"f64 operation, per multiprocessor", f64_operations * load},
      {"Division or function, per multiprocessor", amount(row.slow_operations) * load},
      {"Term of a summary, per multiprocessor", amount(row.summaries) * load}};
}

std::vector<CostTerm> cpu_terms(const Row& row) {
  std::vector<CostTerm> terms;
  for (const std::string backend : {"cpu", "reference"}) {
    const double used = one_if(row.backend == backend),
                 nodes = used * amount(row.nodes) / at_least_one(row.threads);
    terms.insert(terms.end(),
                 {{"Round (" + backend + ")", used},
                  {"Wait for threads (" + backend + ")", amount(row.threads) > 1 ? used : 0},
                  {"Node, per thread (" + backend + ")", nodes},
                  {"Operation, per thread (" + backend + ")", nodes * amount(row.operations)},
                  {"Division or function, per thread (" + backend + ")", nodes * amount(row.slow_operations)},
                  {"Term of a summary, per thread (" + backend + ")", nodes * amount(row.summaries)}});
  }
  return terms;
}

}  // namespace

std::vector<CostTerm> cost_terms_of(const Row& row, const Machine& machine) {
  if (row.ran_on != measure::Processor::gpu) return cpu_terms(row);
  std::vector<CostTerm> terms = waiting_terms(row);
  const std::vector<CostTerm> working = working_terms(row, gpu_of(row, machine));
  terms.insert(terms.end(), working.begin(), working.end());
  return terms;
}

}  // namespace torus::report
