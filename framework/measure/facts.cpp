#include "measure/facts.hpp"

#include "core/text.hpp"
#include "engine/simulation.hpp"
#include "formats/numbers.hpp"
#include "measure/workload.hpp"

namespace torus::measure {

const std::vector<std::string>& summary_columns() {
  // clang-format off
  static const std::vector<std::string> columns{
      "point", "label", "backend", "sync", "size", "status", "reason",
      "ns_per_round", "ci_low", "ci_high", "confidence", "repeats", "stopped_by", "rank",
      "node_updates_per_second", "bytes_per_second", "launch_ns", "compile_seconds", "setup_seconds",
      "copy_seconds", "clock_mhz", "discarded_runs",
      "compute_ns", "compute_low", "compute_high", "waiting_ns", "waiting_low", "waiting_high",
      "transport_ns", "transport_low", "transport_high", "summary_ns", "summary_low", "summary_high",
      "remainder_ns",
      "sweep", "model", "options", "backend_asked", "flags", "ran_on", "device", "notes",
      "nodes", "dimensions", "copies", "precision", "math", "seed",
      "summary", "cache", "block", "nodes_per_thread", "nodes_in_thread", "halo", "skeleton", "threads",
      "blocks", "threads_per_block", "surplus_threads", "tiles_per_block", "exchanges",
      "links_register", "links_shuffle", "links_shared", "links_global", "links_wrapping",
      "hop_steps", "hop_messages", "registers", "shared_bytes", "local_bytes", "occupancy", "memory_bytes",
      "operations", "slow_operations", "summaries", "bytes_per_round",
      "verified_against", "verified_rounds", "verdict", "digest", "kernel",
      "also_differs", "repeats_needed", "style", "as_written", "optimised"};
  // clang-format on
  return columns;
}

Row facts_of(const Point& point) {
  Row row{{"point", std::to_string(point.number)},
          {"label", point.label},
          {"sweep", point.sweep},
          {"model", point.model.name},
          {"options", flags_of(point.settings)},
          {"backend_asked", setting_of(point.settings, "backend", "auto")}};
  row["backend"] = row["backend_asked"];
  row["as_written"] = setting_of(point.settings, "as-written", "false");
  for (const char* option : {"sync", "size", "summary", "block", "halo", "precision", "style"}) {
    row[option] = setting_of(point.settings, option);
  }
  for (const auto& [option, value] : point.settings) {
    if (option != "set" && option != "load") continue;
    const auto [subject, text] = split_assignment(value, option);
    row[(option + ".").append(subject)] = text;
  }
  return row;
}

Row facts_of(const Task& task) {
  const Program& program = task.job.program;
  const Workload workload = workload_of(program, task.choices.time_records, task.choices.as_written);
  const std::int64_t nodes = program.nodes() * program.copies;
  return {{"size", to_string(program.size)},
          {"nodes", std::to_string(nodes)},
          {"dimensions", std::to_string(program.size.dimensions)},
          {"copies", std::to_string(program.copies)},
          {"precision", to_string(program.precision)},
          {"math", task.job.math == Math::strict ? "strict" : "native"},
          {"seed", std::to_string(task.job.seed)},
          {"operations", format_number(workload.operations)},
          {"slow_operations", format_number(workload.slow_operations)},
          {"summaries", std::to_string(workload.summaries)},
          {"bytes_per_round", std::to_string(nodes * workload.bytes)}};
}

Row facts_of(const Description& description) {
  Row row{{"backend", description.backend},
          {"flags", description.flags},
          {"ran_on", description.on_gpu ? "GPU" : "CPU"},
          {"device", description.device},
          {"optimised", description.optimised},
          {"compile_seconds", measured_text(description.compile_seconds)},
          {"memory_bytes", std::to_string(description.memory_bytes)}};
  if (!description.on_gpu) row["threads"] = std::to_string(description.threads);
  for (const std::string& note : description.notes) row["notes"] += (row["notes"].empty() ? "" : "; ") + note;
  if (!description.kernel) return row;

  const KernelDescription& kernel = *description.kernel;
  update(row, {{"sync", kernel.sync},
               {"summary", kernel.summary},
               {"style", to_string(kernel.style)},
               {"cache", kernel.links.global > 0 ? kernel.cache : ""},
               {"block", kernel.block},
               {"nodes_per_thread", kernel.nodes_per_thread},
               {"skeleton", kernel.skeleton},
               {"occupancy", measured_text(kernel.occupancy)}});
  const std::map<std::string, std::int64_t> counts{
      {"halo", kernel.halo},
      {"nodes_in_thread", parse_size(kernel.nodes_per_thread, "nodes per thread").volume()},
      {"blocks", kernel.blocks},
      {"threads_per_block", kernel.threads_per_block},
      {"surplus_threads", kernel.surplus_threads},
      {"tiles_per_block", kernel.tiles_per_block},
      {"exchanges", kernel.exchanges},
      {"links_register", kernel.links.registers},
      {"links_shuffle", kernel.links.shuffle},
      {"links_shared", kernel.links.shared},
      {"links_global", kernel.links.global},
      {"links_wrapping", kernel.links.wrapping},
      {"hop_steps", kernel.hop_steps},
      {"hop_messages", kernel.hop_messages},
      {"registers", kernel.registers},
      {"shared_bytes", kernel.shared_bytes},
      {"local_bytes", kernel.local_bytes}};
  for (const auto& [column, count] : counts) row[column] = std::to_string(count);
  return row;
}

Row facts_of(const Verification& verification, const Program& program) {
  Row row{{"verified_against", verification.against},
          {"verified_rounds", std::to_string(verification.rounds)},
          {"verdict", verification.verdict.detail}};
  const std::optional<Observation>& seen = verification.verdict.seen;
  if (!seen) return row;
  row["digest"] = digest(*seen);
  for (std::size_t index = 0; index < program.records.size(); ++index) {
    const Record& record = program.records[index];
    if (!record.histogram)
      row["record." + record.name] = format_number(seen->records[index].front(), program.precision);
  }
  return row;
}

void update(Row& row, const Row& newer) {
  for (const auto& [column, cell] : newer) row[column] = cell;
}

}  // namespace torus::measure
