// What is known about one point. It is text only in files and tables, where each member is a column of its
// name.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/text.hpp"
#include "engine/job.hpp"
#include "measure/statistics/repeats.hpp"

namespace torus::measure {

enum class Status { ok, skipped, failed };
enum class Processor { gpu, cpu };

// What a timed round holds. A breakdown compares them.
enum class Part { compute, compute_and_transport, compute_and_waiting, no_summary, whole, no_network };

// An enum's values as files spell them, in its own order.
using Names = std::vector<std::string>;
inline Names names_of(Status) { return {"ok", "skipped", "failed"}; }
inline Names names_of(Processor) { return {"GPU", "CPU"}; }
inline Names names_of(Part) {
  return {"compute", "compute+transport", "compute+waiting", "no summary", "whole", "no network"};
}
inline Names names_of(StopReason) { return {"repeats", "precision", "time", "gave up"}; }
inline Names names_of(Precision) { return {"f32", "f64"}; }
inline Names names_of(Math) { return {"strict", "native"}; }
inline Names names_of(Style) { return {"tuned", "plain"}; }

template <class Enum>
std::string name_of(Enum value) {
  return names_of(value).at(static_cast<std::size_t>(value));
}

// Rejects any other word as a value of `what`.
template <class Enum>
Enum value_named(std::string_view name, std::string_view what) {
  return static_cast<Enum>(require_one_of(name, names_of(Enum{}), what));
}

// What is not known is empty.
using Count = std::optional<std::uint64_t>;
using Quantity = std::optional<double>;

inline double amount(Count count) { return static_cast<double>(count.value_or(0)); }

struct Row {
  // What was asked for.
  Count point;
  std::string label, sweep, model, options, backend_asked;
  bool as_written = false;

  // The job, and its work per node.
  std::string size;
  Count nodes, dimensions, copies, seed, operations, slow_operations, summaries, bytes_per_round;
  std::optional<Precision> precision;
  std::optional<Math> math;

  // What ran. Until an engine is made, these hold what was asked for.
  std::string backend, flags, device, notes, optimised, kernel;
  std::string header, index, decimal;  // how loaded tables were read, if that was given
  std::optional<Processor> ran_on;
  std::optional<Style> style;
  std::string sync, summary, cache, block, nodes_per_thread, skeleton, ranks;
  Count nodes_in_thread, halo, threads, blocks, threads_per_block, surplus_threads, tiles_per_block,
      exchanges;
  Count links_register, links_shuffle, links_shared, links_global, links_wrapping, hop_steps, hop_messages;
  Count registers, shared_bytes, local_bytes, memory_bytes;
  Quantity occupancy;

  // The torus as a network, per copy. The time is a model's, for links of that latency and bandwidth.
  Quantity route_hops, link_load_max, link_load_mean, predicted_ns, link_latency, link_bandwidth;
  std::string network_notes;

  // What came of it.
  Status status = Status::ok;
  std::string reason, verified_against, verdict, digest;
  Count verified_rounds, repeats, discarded_runs;
  std::optional<StopReason> stopped_by;
  Quantity ns_per_round, ci_low, ci_high, confidence, node_updates_per_second, bytes_per_second, clock_mhz;
  Quantity launch_ns, compile_seconds, setup_seconds, copy_seconds;
  Quantity compute_ns, compute_low, compute_high, waiting_ns, waiting_low, waiting_high;
  Quantity transport_ns, transport_low, transport_high, summary_ns, summary_low, summary_high, remainder_ns;
  Quantity network_ns, network_low, network_high;  // between ranks

  // Among the other rows of its experiment.
  Count rank, repeats_needed;
  std::string also_differs;

  std::map<std::string, std::string>
      further;                        // set.NAME, load.NAME, record.NAME, and a later release's columns
  std::map<Part, RunsByRepeat> runs;  // no column, but its lines of samples.csv
  int shard = 1;                      // no column, but its folder's

  bool ok() const { return status == Status::ok; }  // it has a time
  // Its sync, halo and tiles were found by trial.
  bool was_searched() const {
    return backend_asked == "auto" || options.find("--sync auto") != std::string::npos;
  }
  std::int64_t rank_count() const;  // 1 without --ranks
  Repeats times() const { return runs.contains(Part::whole) ? times_of(runs.at(Part::whole)) : Repeats{}; }
};

using Rows = std::vector<const Row*>;

// What those rows' rounds are broken down into; each has the column NAME_ns.
Names breakdown_parts(const Rows& rows);

// The columns of summary.csv in their order, with the further ones of those rows.
std::vector<std::string> summary_columns(const std::vector<Row>& rows = {});

// The threads of all ranks together. It is worked out when asked for, and never stored.
constexpr const char* total_threads_column = "total_threads";

// A cell by its column's name, as files and experiments give it. Empty where the row has no such column.
std::string text_in(const Row& row, const std::string& column);
Quantity number_in(const Row& row, const std::string& column);  // nothing unless it is finite

enum class ColumnType { text, count, quantity, truth };
// Nothing for a further column.
std::optional<ColumnType> type_of_column(const std::string& column);

// Rejects a text that does not fit the column.
void set_cell(Row& row, const std::string& column, const std::string& text);

// `pattern` with each {column} replaced by the row's cell. A pattern without braces is one column's name.
using CellText = std::string (*)(const Row&, const std::string& column);
std::string fill_in(std::string_view pattern, const Row& row, CellText cell = text_in);
std::vector<std::string> columns_in(std::string_view pattern);

}  // namespace torus::measure
