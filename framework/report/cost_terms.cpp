#include <cmath>

#include "domain/tiling.hpp"
#include "language/syntax/parser.hpp"
#include "layout/policies.hpp"
#include "report/cost_model.hpp"

namespace torus::report {
namespace {

using measure::amount;

double at_least_one(measure::Count count) { return std::max(1.0, amount(count)); }
double one_if(bool condition) { return condition ? 1 : 0; }

// No column tells these reads from those of a neighbour, so the model's text does.
bool reads_by_at(const ModelSource* model) {
  if (model == nullptr) return false;
  bool found = false;
  language::for_each_statement(language::parse_model(*model).statements, [&](const auto& statement) {
    if (statement.kind == language::Statement::Kind::start) return;
    for (const language::Node& node : statement.value.nodes)
      found |= node.kind == language::Node::Kind::call && node.text == "at";
  });
  return found;
}

// What several terms are made of. A thread's chain of dependent steps costs their latency. All threads of one
// multiprocessor share its throughput, and the busiest sets the pace.
struct RoundShape {
  RoundShape(const Row& row, const measure::Manifest& manifest);

  bool in_registers, by_mail, in_one_warp, beyond_l2, uses_at;
  bool paced_by_host;  // a small round is over before the next one is launched
  double exchanges, halo;
  double words;             // of 32 bits, in a value
  double warps;             // of a block
  double cells, chain;      // a thread's nodes: at once, and over all its tiles
  double busiest_share;     // of all blocks, that fall to one multiprocessor
  double busiest_threads;   // times the tiles that each takes
  double waves;             // how often a multiprocessor is filled with tiles from memory
  double direct_summaries;  // that do not go over the links
};

RoundShape::RoundShape(const Row& row, const measure::Manifest& manifest) {
  const GpuLimits gpu = gpu_of(row, manifest.machine);
  const auto& syncs = sync_policies();
  const auto named = std::ranges::find(syncs, row.sync, &SyncPolicy::name);
  const SyncPolicy& sync = named == syncs.end() ? syncs.front() : *named;
  in_registers = row.skeleton == "resident";
  by_mail = sync.crossing == Crossing::mailbox;
  in_one_warp = sync.launch == Launch::one_block && amount(row.nodes) / at_least_one(row.copies) <= warp_size;
  paced_by_host = sync.launch == Launch::per_exchange;
  beyond_l2 = amount(row.bytes_per_round) > static_cast<double>(gpu.l2_bytes);
  uses_at = reads_by_at(manifest.model_of(row));
  // A round without an exchange still takes a launch.
  exchanges = sync.is_persistent() ? amount(row.exchanges) : at_least_one(row.exchanges);
  halo = at_least_one(row.halo);
  words = row.precision == Precision::f64 ? 2 : 1;
  warps = amount(row.threads_per_block) / warp_size;
  cells = at_least_one(row.nodes_in_thread);
  chain = cells * at_least_one(row.tiles_per_block);
  const double turns = std::ceil(at_least_one(row.blocks) / std::max(gpu.multiprocessors, 1));
  const double threads = turns * amount(row.threads_per_block);
  busiest_share = turns / at_least_one(row.blocks);
  busiest_threads = threads * at_least_one(row.tiles_per_block);
  const double room =
      row.occupancy.value_or(0) * recorded_limits(gpu.architecture).threads_per_multiprocessor;
  waves = in_registers ? 0 : std::max(1.0, room > 0 ? threads / room : 0) * at_least_one(row.tiles_per_block);
  direct_summaries = row.hop_steps > 0U ? 0 : amount(row.summaries);
}

// One warp needs no barrier, and a hop by mail waits only as far as its links reach.
std::vector<CostTerm> waiting_terms(const Row& row, const RoundShape& shape) {
  const double with_barrier = one_if(!shape.in_one_warp);
  const double waits =
      with_barrier * (shape.exchanges / shape.halo + (shape.by_mail ? 0 : amount(row.hop_steps)));
  std::vector<CostTerm> terms{{"Round", 1}};
  for (const SyncPolicy& sync : sync_policies()) {
    const std::string under = " (" + sync.name + " sync)";
    const double used = one_if(row.sync == sync.name);
    terms.push_back({"Wait" + under, used * waits});
    if (sync.is_persistent() && sync.can_sweep())
      terms.push_back({"Wait" + under + ", per block", used * waits * amount(row.blocks)});
    if (sync.launch == Launch::cluster)
      terms.push_back({"Fence for global memory" + under, used * waits * one_if(row.cache == "L2")});
    if (sync.crossing != Crossing::mailbox)
      terms.push_back({"Summary" + under, used * with_barrier * shape.direct_summaries});
  }
  terms.push_back({"Barrier of a block, per warp",
                   with_barrier * one_if(shape.in_registers) * shape.exchanges * shape.warps});
  return terms;
}

std::vector<CostTerm> summary_terms(const Row& row, const RoundShape& shape) {
  const double direct = shape.direct_summaries, hops = amount(row.hop_steps);
  const double messages = amount(row.hop_messages) / at_least_one(row.nodes);
  std::vector<CostTerm> terms;
  for (const SummaryPolicy& summary : summary_policies()) {
    const double used = one_if(row.summary == summary.name), mailed = used * one_if(shape.by_mail);
    if (summary.totals == Totals::per_node) {
      terms.push_back({"Hop by mail (" + summary.name + ")", mailed * hops});
    } else {
      terms.push_back({"Summary (" + summary.name + ")", used * direct * one_if(!shape.paced_by_host)});
      terms.push_back({"Summary by mail (" + summary.name + ")", mailed * direct});
    }
  }
  terms.insert(
      terms.end(),
      {{"Summary in a plain kernel", one_if(row.style == Style::plain) * direct},
       {"Summary, per warp of a block", direct * shape.warps},
       {"Summary, per block", one_if(shape.in_registers) * direct * amount(row.blocks)},
       {"Term of a summary, per multiprocessor", amount(row.summaries) * shape.busiest_threads * shape.cells},
       {"Hop", hops},
       {"Message of a hop", messages},
       {"Message of a hop through L2", one_if(row.backend == "global" && !shape.by_mail) * messages}});
  return terms;
}

// A mailbox's wait is its trip through L2. A sweep over more than L2 holds is paced by memory, which hides
// its reads.
std::vector<CostTerm> transport_terms(const Row& row, const RoundShape& shape) {
  const double l1 = one_if(row.cache == "L1"), l2 = one_if(row.cache == "L2"),
               staying = one_if(shape.in_registers);
  const double swept_in_l2 = one_if(!shape.in_registers && !shape.beyond_l2);
  const double on_chip =
      (amount(row.links_shuffle) + amount(row.links_shared)) * shape.words * shape.busiest_share;
  const double global = amount(row.links_global) * shape.words * shape.busiest_share;
  const double in_a_row = shape.waves * shape.cells * amount(row.links_global) / at_least_one(row.nodes);
  const double bytes = (1 - staying) * amount(row.bytes_per_round) / shape.halo;
  return {{"Latency of L1", l1 * shape.exchanges},
          {"Latency of L2", l2 * one_if(!shape.by_mail) * shape.exchanges},
          {"Word by shuffle or shared memory, per multiprocessor", on_chip},
          {"Word through L1, per multiprocessor", l1 * global},
          {"Word through L2, per multiprocessor", l2 * staying * global},
          {"Word through L2 in a sweep, per multiprocessor", l2 * swept_in_l2 * global},
          {"Read by a thread of a sweep", in_a_row},
          {"Read by a thread of a sweep, past its shared tile",
           swept_in_l2 * one_if(row.links_shared > 0U) * in_a_row},
          {"Renewal of a halo, per node of a thread",
           staying * one_if(shape.halo > 1) * shape.cells / shape.halo},
          {"Byte of state in L2", one_if(!shape.beyond_l2) * bytes},
          {"Byte of state in memory", one_if(shape.beyond_l2) * bytes}};
}

// Its address waits for arithmetic, and a backend with several mechanisms then chooses among them.
std::vector<CostTerm> at_terms(const Row& row, const RoundShape& shape) {
  const double used = one_if(shape.uses_at), in_a_row = used * std::max(1.0, shape.waves) * shape.cells;
  return {{"Read by at, per node of a thread", in_a_row},
          {"Choice of its mechanism, per node of a thread", one_if(row.backend != "global") * in_a_row},
          {"Read by at, per multiprocessor", used * shape.busiest_threads * shape.cells}};
}

std::vector<CostTerm> arithmetic_terms(const Row& row, const RoundShape& shape) {
  const double load = shape.busiest_threads * shape.cells;
  const double f32_operations = one_if(row.precision == Precision::f32) * amount(row.operations);
  const double f64_operations = one_if(row.precision == Precision::f64) * amount(row.operations);
  return {{"Further node in a thread", shape.chain - 1},
          {"Latency of an f32 operation", f32_operations},
          {"Latency of an f64 operation", f64_operations},
          {"f32 operation, per multiprocessor", f32_operations * load},
          {"f64 operation, per multiprocessor", f64_operations * load},
          {"Division or function, per multiprocessor", amount(row.slow_operations) * load},
          {"Spilt byte, per multiprocessor", amount(row.local_bytes) * shape.busiest_threads}};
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

std::vector<CostTerm> cost_terms_of(const Row& row, const measure::Manifest& manifest) {
  if (row.ran_on != measure::Processor::gpu) return cpu_terms(row);
  const RoundShape shape(row, manifest);
  std::vector<CostTerm> terms;
  for (const auto kind : {waiting_terms, summary_terms, transport_terms, at_terms, arithmetic_terms}) {
    for (CostTerm& term : kind(row, shape)) terms.push_back(std::move(term));
  }
  return terms;
}

std::string why_uncounted(const Row& row) {
  if (is_policy_file(row.backend) || is_policy_file(row.sync) || is_policy_file(row.summary))
    return "it has no terms for a policy of your own";
  if (row.rank_count() > 1) return "it has no terms for messages between ranks";
  if (row.backend == "scatter") return "it knows nothing of how atomic adds contend";
  if (row.bytes_per_round == 0U)
    return "a round that carries no state is worked out from coordinates, and the compiler shares much of "
           "that "
           "between a thread's nodes";
  return "";
}

}  // namespace torus::report
