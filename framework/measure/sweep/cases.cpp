#include "measure/sweep/cases.hpp"

#include "backends/backends.hpp"
#include "core/checksum.hpp"
#include "core/fail.hpp"
#include "core/files.hpp"
#include "core/interrupt.hpp"
#include "formats/field_files.hpp"
#include "runs/link_options.hpp"

namespace torus::measure {
namespace {

std::string key_of(const Point& point) {
  std::string content = fmt::format("{}\n{}\n{}", point.model.text, flags_of(point.settings), point.twin);
  for (const auto& [option, value] : point.settings) {
    if (option == "load" || is_policy_file(value))
      content += fingerprint(
          read_file(option == "load" ? split_source(split_assignment(value, "--load").second).path : value));
  }
  return fingerprint(content);
}

Row row_of(const Point& point) {
  Row row{.point = point.number,
          .label = point.label,
          .sweep = point.sweep,
          .model = point.model.name,
          .options = flags_of(point.settings)};
  row.backend = row.backend_asked = setting_of(point.settings, "backend", "auto");
  row.as_written = setting_of(point.settings, "as-written") == "true";
  for (const char* option : {"sync", "size", "summary", "block", "halo", "precision", "style", "header",
                             "index", "decimal", "ranks"})
    set_cell(row, option, setting_of(point.settings, option));
  for (const auto& [option, value] : point.settings) {
    if (option != "set" && option != "load") continue;
    const auto [name, text] = split_assignment(value, option);
    row.further[fmt::format("{}.{}", option, name)] = text;
  }
  return row;
}

void add_job(Row& row, const Task& task) {
  const Program& program = task.job.program;
  const Workload workload = workload_of(program, task.choices.time_records, task.choices.as_written);
  const auto whole = [](double count) { return static_cast<std::uint64_t>(std::clamp(count, 0.0, 0x1p63)); };
  row.size = to_string(program.size);
  row.nodes = program.nodes() * program.copies;
  row.dimensions = program.size.dimensions;
  row.copies = program.copies;
  row.precision = program.precision;
  row.math = task.job.math;
  row.seed = task.job.seed;
  row.operations = whole(workload.operations);
  row.slow_operations = whole(workload.slow_operations);
  row.summaries = workload.summaries;
  row.bytes_per_round = *row.nodes * workload.bytes;
}

Demand demand_of(const Task& task) {
  constexpr double bytes_per_value = 24;  // in the engine, in its oracle, and in copies to compare
  const Program& program = task.job.program;
  const auto values = static_cast<double>(program.nodes() * program.copies * std::ssize(program.fields));
  return {.large = !reference_can_afford(program, fewest_rounds_to_verify),
          .tunes = task.choices.is_searched(),
          .bytes = carries_state(program) ? bytes_per_value * values : 0};
}

constexpr double most_shares_kept_whole = 1.5;

// For each point, a number that it shares with those that it is compared with.
std::vector<int> comparison_groups(const Experiment& experiment) {
  const std::vector<BenchmarkCase> cases = cases_of(experiment.points, false);
  std::map<std::string, int> jobs;
  std::vector<int> groups;
  groups.reserve(cases.size());
  for (const Point& point : experiment.points)
    groups.push_back(jobs.try_emplace(job_identity(point), point.number).first->second);
  for (const Number& ratio : experiment.presentation.numbers) {
    int joint = 0;
    for (std::size_t i = 0; i < groups.size() && !ratio.over.empty(); ++i) {
      if (!may_pass(cases[i].row, ratio.only) && !may_pass(cases[i].row, ratio.over)) continue;
      const int own = groups[i];
      if (joint == 0) joint = own;
      std::replace(groups.begin(), groups.end(), own, joint);
    }
  }
  return groups;
}

}  // namespace

bool may_pass(const Row& row, const Filter& filter) {
  return std::ranges::all_of(filter, [&](const auto& condition) {
    const auto& [column, values] = condition;
    const std::string cell = text_in(row, column);
    return cell.empty() || cell == "auto" || std::ranges::count(values, cell) > 0;
  });
}

bool BenchmarkCase::needs_gpu() const { return is_gpu_backend(row.backend); }

std::vector<Part> BenchmarkCase::ablations() const {
  if (!breakdown) return {};
  std::vector parts{Part::compute, Part::compute_and_waiting, Part::compute_and_transport};
  if (row.summaries > 0U) parts.push_back(Part::no_summary);
  return parts;
}

std::vector<BenchmarkCase> cases_of(const std::vector<Point>& points, bool breakdown) {
  std::vector<BenchmarkCase> cases;
  std::vector<Error> faults;
  for (const Point& point : points) {
    throw_if_interrupted();
    BenchmarkCase& bench = cases.emplace_back(BenchmarkCase{point, key_of(point), row_of(point), breakdown});
    try {
      const Task task = task_of(point);
      add_job(bench.row, task);
      if (const auto speed = link_speed_from(point.settings))
        std::tie(bench.row.link_latency, bench.row.link_bandwidth) =
            std::pair{speed->latency_ns, speed->bytes_per_ns};
      bench.demand = demand_of(as_timed(task));
    } catch (const Error& error) {
      if (error.kind() == Error::Kind::interrupted) throw;
      if (error.kind() == Error::Kind::bad_input) faults.push_back(error);
      bench.row.status = Status::skipped;
      bench.row.reason = error.what();
    }
  }
  if (!faults.empty() && faults.size() == points.size()) throw Error(faults.front());
  return cases;
}

std::vector<std::vector<int>> deal_to_shards(const std::vector<Experiment>& experiments, int shards) {
  std::vector<std::vector<int>> deal;
  double share = 0;
  for (const Experiment& experiment : experiments)
    share += static_cast<double>(deal.emplace_back(experiment.points.size()).size()) / shards;

  std::vector<std::vector<int*>> lots;
  for (std::size_t e = 0; e < deal.size(); ++e) {
    const bool whole = static_cast<double>(deal[e].size()) <= most_shares_kept_whole * share;
    const std::vector<int> groups = whole ? deal[e] : comparison_groups(experiments[e]);
    std::map<int, std::vector<int*>> members;
    for (std::size_t i = 0; i < groups.size(); ++i) members[groups[i]].push_back(&deal[e][i]);
    for (const auto& [group, lot] : members) lots.push_back(lot);
  }
  // The largest first, each to the shard that has least.
  std::stable_sort(lots.begin(), lots.end(),
                   [](const auto& a, const auto& b) { return a.size() > b.size(); });
  std::vector<std::size_t> loads(shards);
  for (const std::vector<int*>& lot : lots) {
    const auto lightest = std::min_element(loads.begin(), loads.end());
    *lightest += lot.size();
    for (int* shard : lot) *shard = static_cast<int>(lightest - loads.begin()) + 1;
  }
  return deal;
}

}  // namespace torus::measure
