#include "measure/study/campaign.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <random>
#include <tuple>

#include "measure/analysis/analysis.hpp"

namespace torus::measure {
namespace {

void add_timing(Row& row, const Measurement& whole) {
  const Estimate time = estimate_median(times_of(whole.runs));
  const double lowest_clock = lowest_fair_clock(whole.runs);
  std::vector<double> clocks;
  row.discarded_runs = 0;
  for (const auto& [repeat, runs] : whole.runs) {
    for (const TimedRun& run : runs) {
      if (run.clock_mhz < lowest_clock) ++*row.discarded_runs;
      if (run.clock_mhz >= lowest_clock) clocks.push_back(run.clock_mhz);
    }
  }
  row.ns_per_round = time.median;
  row.ci_low = time.low;
  row.ci_high = time.high;
  row.confidence = time.confidence;
  row.repeats = time.count;
  row.node_updates_per_second = amount(row.nodes) * 1e9 / time.median;
  row.bytes_per_second = amount(row.bytes_per_round) * 1e9 / time.median;
  row.launch_ns = launch_time_of(whole.runs);
  row.setup_seconds = median(whole.setup_seconds);
  if (lowest_clock > 0) row.clock_mhz = median(clocks);
}

}  // namespace

Campaign::Campaign(const std::vector<BenchmarkCase>& cases, Method method, std::size_t ranked_together,
                   WorkerPool pool, Journal& journal)
    : method_(method),
      least_repeats_(least_repeats_for(method, ranked_together)),
      pool_(std::move(pool)),
      journal_(journal),
      passes_(journal.last_repeat()) {
  for (const BenchmarkCase& bench : cases) {
    if (bench.row.ok()) cases_.try_emplace(bench.key, bench).first->second.breakdown |= bench.breakdown;
  }
}

void Campaign::prepare() {
  for (const bool ablations : {false, true}) {
    pool_.run(pool_.share_out(unprepared(ablations)), journal_);
    // What is left must be alone, or was refused while other workers held the memory.
    pool_.run({sorted_by_job(unprepared(ablations))}, journal_);
  }
}

bool Campaign::needs_repeat(const BenchmarkCase& bench) const {
  return can_be_timed(bench, Part::whole) && !stop_reason(journal_.find(bench.key, Part::whole)->runs);
}

std::size_t Campaign::cases_left() const {
  return std::ranges::count_if(cases_, [&](const auto& entry) { return needs_repeat(entry.second); });
}

void Campaign::time_one_pass() {
  const Stopwatch stopwatch;
  Queue tasks;
  for (const auto& [key, bench] : cases_) {
    if (!needs_repeat(bench)) continue;
    tasks.push_back(task_for(bench, Part::whole));
    for (const Part part : ablations_of(bench)) {
      if (can_be_timed(bench, part)) tasks.push_back(task_for(bench, part));
    }
  }
  std::seed_seq seeds{method_.seed, method_.seed >> 32, static_cast<std::uint64_t>(++passes_)};
  std::mt19937_64 random(seeds);
  std::shuffle(tasks.begin(), tasks.end(), random);
  for (WorkerTask& task : tasks) {
    task.repeat = passes_;
    task.seed = random();
    task.rough = method_.rough;
  }
  pool_.run({tasks}, journal_);
  timing_seconds_ += stopwatch.seconds();
}

Row Campaign::conclude(const BenchmarkCase& bench) const {
  const Measurement* whole = journal_.find(bench.key, Part::whole);
  Row row = whole != nullptr ? whole->row : bench.row;
  // Another experiment may have given the same case other names.
  std::tie(row.point, row.label, row.sweep, row.model) =
      std::tie(bench.row.point, bench.row.label, bench.row.sweep, bench.row.model);
  boost::replace_all(row.reason, "\n",
                     " ");  // so that a row of summary.csv is one line, for grep and its kin
  if (whole == nullptr) return row;
  row.runs[Part::whole] = whole->runs;
  if (row.ok() && row.times().empty())
    std::tie(row.status, row.reason) = std::pair{Status::failed, no_valid_sample};
  if (!row.ok()) return row;

  add_timing(row, *whole);
  row.stopped_by = stop_reason(whole->runs);
  for (const Part part : ablations_of(bench)) {
    const Measurement& ablated = *journal_.find(bench.key, part);
    row.runs[part] = ablated.runs;
    if (ablated.row.ok()) continue;
    row.notes += (row.notes.empty() ? "no breakdown: " : "; no breakdown: ") + ablated.row.reason;
    return row;
  }
  add_breakdown(row);
  return row;
}

Queue Campaign::unprepared(bool ablations) const {
  Queue tasks;
  for (const auto& [key, bench] : cases_) {
    for (const Part part : ablations ? ablations_of(bench) : std::vector{Part::whole}) {
      if (journal_.find(key, part) == nullptr) tasks.push_back(task_for(bench, part));
    }
  }
  return tasks;
}

WorkerTask Campaign::task_for(const BenchmarkCase& bench, Part part) const {
  WorkerTask task{bench.key, part, bench.point, bench.row, bench.demand};
  const Measurement* verified = journal_.find(bench.key, Part::whole);
  if (verified == nullptr || (part == Part::whole && !bench.demand.tunes)) return task;
  // What was verified is what gets timed: `auto` may not choose anew, nor may a lighter kernel get other
  // tiles.
  for (const auto& [option, chosen] : settings_from_flags(verified->row.flags)) {
    if (!is_policy_file(setting_of(bench.point.settings, option)))
      task.point.settings.emplace_back(option, chosen);
  }
  return task;
}

bool Campaign::can_be_timed(const BenchmarkCase& bench, Part part) const {
  const Measurement* measurement = journal_.find(bench.key, part);
  return measurement != nullptr && measurement->row.ok();
}

std::vector<Part> Campaign::ablations_of(const BenchmarkCase& bench) const {
  if (!bench.breakdown || !can_be_timed(bench, Part::whole)) return {};
  const Row& row = journal_.find(bench.key, Part::whole)->row;
  std::vector<Part> parts = row.ran_on == Processor::gpu ? bench.ablations() : std::vector<Part>{};
  if (row.rank_count() > 1) parts.push_back(Part::no_network);
  return parts;
}

std::optional<StopReason> Campaign::stop_reason(const RunsByRepeat& runs) const {
  return reason_to_stop(method_, {times_of(runs), static_cast<int>(runs.size()), least_repeats_,
                                  timing_seconds_ > time_limit_for(method_, cases_.size())});
}

}  // namespace torus::measure
