#include "measure/study/study.hpp"

#include <fmt/chrono.h>
#include <fmt/ranges.h>

#include "core/checksum.hpp"
#include "core/fail.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "core/version.hpp"
#include "measure/analysis/analysis.hpp"
#include "measure/study/campaign.hpp"
#include "measure/study/plain_kernels.hpp"

namespace torus::measure {
namespace {

std::string shard_suffix(const Shard& shard) {
  return shard.count == 1 ? "" : fmt::format(".shard-{}-of-{}", shard.index, shard.count);
}

std::filesystem::path journal_of(const Study& study) {
  return study.folder / (".unfinished" + shard_suffix(study.shard));
}

void note_model(Manifest& manifest, const Point& point) {
  const auto place =
      std::ranges::find(manifest.models, point.model.text, &ModelSource::text) - manifest.models.begin();
  if (place == std::ssize(manifest.models)) {
    manifest.models.push_back(point.model);
    manifest.sweeps_of_models.emplace_back();
  }
  add_once(manifest.sweeps_of_models[place], point.sweep);
}

Manifest manifest_for(const Study& study, const Experiment& experiment,
                      const std::vector<BenchmarkCase>& cases, const std::vector<int>& deal,
                      const Machine& machine) {
  Manifest manifest{.experiment = experiment.name,
                    .shard = study.shard,
                    .command = study.command,
                    .date = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr))),
                    .program_version = std::string(version()),
                    .commit = std::string(commit()),
                    .method = study.method,
                    .machine = machine,
                    .presentation = experiment.presentation};
  std::string definition =
      fmt::format("{} {} {}", experiment.breakdown, study.method.repeats, study.method.precision);
  for (const BenchmarkCase& bench : cases) {
    definition += bench.key + bench.point.label;
    note_model(manifest, bench.point);
    if (!bench.row.seed) continue;
    manifest.seed.insert(std::to_string(*bench.row.seed));
    manifest.math.insert(*bench.row.math);
  }
  // Shards that were dealt otherwise would not add up.
  if (study.shard.count > 1) definition += fmt::to_string(fmt::join(deal, " "));
  manifest.definition = fingerprint(definition);
  return manifest;
}

// Whether the folder holds this very measurement already. Rejects one that holds any other.
bool is_stored(const Study& study, const ExperimentShare& share) {
  const auto keep = [&](const std::string& what) {
    reject("{} holds {}; choose another folder with -o, or replace them with --overwrite",
           share.folder.string(), what);
  };
  if (!exists(share.folder / "manifest.json")) {
    const bool tables = exists(share.folder / "summary.csv") || exists(share.folder / "samples.csv");
    if (tables && !exists(journal_of(study))) keep("measurements already");
    return false;
  }
  if (!study.folder_each) keep("measurements already");
  const Manifest stored = read_manifest(share.folder / "manifest.json");
  const std::string machine = identity_of(stored.machine);
  if (machine != identity_of(share.manifest.machine))
    keep("measurements from another machine (" + machine + ")");
  if (stored.definition != share.manifest.definition)
    keep("measurements of another model, sweep or method, from `" + stored.command + "`");
  return true;
}

// New words or figures need no new measurements.
void refresh_presentation(const ExperimentShare& share) {
  Manifest stored = read_manifest(share.folder / "manifest.json");
  if (stored.presentation == share.manifest.presentation) return;
  stored.presentation = share.manifest.presentation;
  write_manifest(share.folder / "manifest.json", stored);
}

std::string mark_of(const ExperimentShare& share) {
  return fmt::format("{} on {}\n", share.manifest.definition, identity_of(share.manifest.machine));
}

// The untimed row that would take the place of `old`, if any would.
const Row* untimed_successor(const Row& old, const std::vector<Row>& stored, const std::vector<Row>& rows) {
  const auto is_alike = [&](const Row& row) { return row.options == old.options && row.sweep == old.sweep; };
  const auto is_timed_alike = [&](const Row& row) { return row.ok() && is_alike(row); };
  // If the sweep has changed, any measurement may follow a CPU's, but only a GPU's may follow a GPU's.
  const auto can_follow = [&](const Row& row) {
    return row.ok() && (old.ran_on != Processor::gpu || row.ran_on == old.ran_on);
  };
  const bool asked_again = std::ranges::any_of(rows, is_alike);
  const bool followed = asked_again ? std::ranges::count_if(rows, is_timed_alike) >=
                                          std::ranges::count_if(stored, is_timed_alike)
                                    : std::ranges::any_of(rows, can_follow);
  if (followed) return nullptr;
  const auto untimed = std::ranges::find_if(
      rows, [&](const Row& row) { return !row.ok() && (!asked_again || is_alike(row)); });
  return untimed == rows.end() ? nullptr : &*untimed;
}

// Marks the old measurements in the share's folder as due to be replaced, so that a study that resumes does
// not take them for its own.
void begin_overwrite(const ExperimentShare& share) {
  if (holds_results(share.folder)) write_file(share.folder / overwrite_mark, mark_of(share));
}

bool is_being_overwritten(const ExperimentShare& share) {
  return exists(share.folder / overwrite_mark) && read_file(share.folder / overwrite_mark) == mark_of(share);
}

// Why these rows may not replace the stored ones, and how to go on. Empty unless a measured row would give
// way to a skipped or failed one.
std::string objection_to_overwrite(const std::filesystem::path& folder, const std::vector<Row>& rows) {
  const auto objection = [&](const std::string& what, const Row& untimed) {
    return fmt::format(
        "{} is kept, since {} would give way to a row that is {} ({}: {}).\n"
        "Measure where that point can run, choose another folder with -o, "
        "or move that folder away if it is no longer wanted.",
        folder.string(), what, name_of(untimed.status), untimed.label, untimed.reason);
  };
  const auto first_untimed = std::ranges::find_if_not(rows, &Row::ok);
  if (first_untimed == rows.end() || !holds_results(folder)) return "";
  Results stored;
  try {
    stored = load_results(folder);
  } catch (const Error& error) {
    return objection(fmt::format("what cannot be read ({})", error.what()), *first_untimed);
  }
  for (const Row* old : stored.timed()) {
    if (const Row* untimed = untimed_successor(*old, stored.points, rows))
      return objection(fmt::format("the measurement of '{}' on {}", old->label, old->device), *untimed);
  }
  return "";
}

// What a missing GPU costs is known before anything is touched.
void refuse_to_overwrite_without_gpu(const ExperimentShare& share, const Machine& machine) {
  std::vector<Row> rows;
  for (const BenchmarkCase& bench : share.cases) {
    Row& row = rows.emplace_back(bench.row);
    if (!bench.needs_gpu()) continue;
    row.status = Status::skipped;
    row.reason =
        "no GPU can be used: " + (machine.why_no_gpu.empty() ? machine.why_no_nvrtc : machine.why_no_gpu);
  }
  if (const std::string objection = objection_to_overwrite(share.folder, rows); !objection.empty())
    refuse("{}", objection);
}

// Gives the objection, if the folder had to keep what it holds. The new rows then go beside it.
std::string store(const Study& study, const ExperimentShare& share, const Campaign& campaign) {
  Results results{share.manifest};
  for (const BenchmarkCase& bench : share.cases) results.points.push_back(campaign.conclude(bench));
  rank_points(results);
  // Merged shards keep the manifest of any one that has points, so all print the same point's kernels.
  const Point& first =
      std::ranges::find(study.experiments, share.manifest.experiment, &Experiment::name)->points.front();
  results.manifest.plain_kernels = plain_kernels_of(first.model, first.settings, share.manifest.machine);
  const std::string objection = objection_to_overwrite(share.folder, results.points);
  const std::filesystem::path aside = share.folder / ".refused",
                              &folder = objection.empty() ? share.folder : aside;
  const std::filesystem::path headers =
      study.folder / (study.folder_each ? "kernel-headers" : "kernels/include");
  for (const Row& row : results.points) {
    if (!row.kernel.empty())
      store_kernel(read_file(journal_of(study) / row.kernel), folder / row.kernel, headers);
  }
  store_results(folder, results);
  remove(share.folder / overwrite_mark);
  return objection.empty() ? "" : fmt::format("{} The new rows are in {}.", objection, aside.string());
}

}  // namespace

std::vector<ExperimentShare> shares_of(const Study& study, const Machine& machine) {
  const std::vector<std::vector<int>> deals = deal_to_shards(study.experiments, study.shard.count);
  std::vector<ExperimentShare> shares;
  for (const Experiment& experiment : study.experiments) {
    const std::vector<int>& deal = deals[shares.size()];
    std::vector<BenchmarkCase> cases = cases_of(experiment.points, experiment.breakdown);
    const Manifest manifest = manifest_for(study, experiment, cases, deal, machine);
    std::erase_if(
        cases, [&](const BenchmarkCase& bench) { return deal[bench.point.number - 1] != study.shard.index; });
    shares.push_back(
        {study.folder_each ? study.folder / (experiment.name + shard_suffix(study.shard)) : study.folder,
         manifest, cases});
  }
  return shares;
}

std::vector<Results> run_study(const Study& study, const Machine& machine, const StartWorker& launch,
                               const std::function<void(const std::string&)>& note) {
  const std::vector<ExperimentShare> shares = shares_of(study, machine);
  std::vector<const ExperimentShare*> pending;
  std::vector<BenchmarkCase> cases;
  std::size_t longest_table = 0;
  std::string overwrite;
  for (const ExperimentShare& share : shares) {
    if (!study.overwrite && !is_being_overwritten(share) && is_stored(study, share)) {
      note(share.manifest.experiment + " is already measured");
      refresh_presentation(share);
      continue;
    }
    if (exists(share.folder)) require_writable(share.folder / "manifest.json");
    if (!machine.can_use_gpu()) refuse_to_overwrite_without_gpu(share, machine);
    if (study.overwrite) overwrite += " " + share.manifest.definition;
    pending.push_back(&share);
    cases.insert(cases.end(), share.cases.begin(), share.cases.end());
    longest_table = std::max(longest_table, share.cases.size());
  }

  Journal journal(journal_of(study), fmt::format("{} (torus {})", identity_of(machine), commit()), overwrite);
  for (const ExperimentShare* share : pending) begin_overwrite(*share);
  Campaign campaign(cases, study.method, longest_table, pool_for(machine, launch), journal);
  if (!journal.empty()) note("resuming where the measurement stopped");
  if (!cases.empty()) note(fmt::format("points to compile and verify: {}", cases.size()));
  campaign.prepare();
  std::vector<std::string> objections;
  for (;;) {
    std::erase_if(pending, [&](const ExperimentShare* share) {
      const bool finished =
          std::ranges::none_of(share->cases, [&](const auto& bench) { return campaign.needs_repeat(bench); });
      if (finished) objections.push_back(store(study, *share, campaign));
      return finished;
    });
    if (pending.empty()) break;
    note(fmt::format("repeat {}, points to time: {}", campaign.passes() + 1, campaign.cases_left()));
    campaign.time_one_pass();
  }
  remove_all(journal.folder());
  std::erase(objections, "");
  if (!objections.empty()) refuse("{}", fmt::join(objections, "\n"));

  std::vector<Results> all(shares.size());
  std::ranges::transform(shares, all.begin(), load_results, &ExperimentShare::folder);
  return all;
}

}  // namespace torus::measure
