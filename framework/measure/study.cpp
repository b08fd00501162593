#include "measure/study.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <optional>

#include "core/checksum.hpp"
#include "core/fail.hpp"
#include "core/files.hpp"
#include "core/version.hpp"
#include "measure/campaign.hpp"
#include "measure/conclusion.hpp"
#include "measure/shards.hpp"

namespace torus::measure {
namespace {

struct Undertaking {
  std::filesystem::path folder;
  Manifest manifest;
  std::vector<Subject> subjects;  // of this shard
  bool stored = false;
};

std::string shard_suffix(const Shard& shard) {
  return shard.count == 1 ? "" : fmt::format(".shard-{}-of-{}", shard.index, shard.count);
}

std::filesystem::path journal_of(const Study& study) {
  return study.folder / (".unfinished" + shard_suffix(study.shard));
}

std::string utc_now() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", ::gmtime_r(&now, &parts));
  return text.data();
}

Manifest manifest_for(const Study& study, const Experiment& experiment, const std::vector<Subject>& subjects,
                      const std::vector<int>& deal, const Machine& machine) {
  Manifest manifest{.experiment = experiment.name,
                    .shard = study.shard,
                    .command = study.command,
                    .date = utc_now(),
                    .program_version = std::string(version()),
                    .commit = std::string(commit()),
                    .method = study.method,
                    .machine = machine,
                    .presentation = experiment.presentation};
  std::string definition =
      fmt::format("{} {} {}", experiment.breakdown, study.method.repeats, study.method.precision);
  for (const Subject& subject : subjects) {
    definition += subject.key + subject.point.label;
    const ModelSource& model = subject.point.model;
    const auto same = [&](const ModelSource& other) { return other.text == model.text; };
    if (std::none_of(manifest.models.begin(), manifest.models.end(), same)) manifest.models.push_back(model);
    if (!subject.facts.contains("seed")) continue;
    manifest.seed.insert(subject.facts.at("seed"));
    manifest.math.insert(subject.facts.at("math"));
  }
  // Shards that were dealt otherwise would not add up.
  if (study.shard.count > 1) definition += fmt::to_string(fmt::join(deal, " "));
  manifest.definition = fingerprint(definition);
  return manifest;
}

// Whether the folder holds this very measurement already. Rejects one that holds any other.
bool is_stored(const Study& study, const Undertaking& undertaking) {
  const std::filesystem::path& folder = undertaking.folder;
  const auto keep = [&](const std::string& what) {
    reject("{} holds {}; choose another folder with -o, or replace them with --overwrite", folder.string(),
           what);
  };
  if (!std::filesystem::exists(folder / "manifest.json")) {
    const bool tables =
        std::filesystem::exists(folder / "summary.csv") || std::filesystem::exists(folder / "samples.csv");
    if (tables && !std::filesystem::exists(journal_of(study))) keep("measurements already");
    return false;
  }
  if (!study.folder_each) keep("measurements already");
  Manifest stored = read_manifest(folder / "manifest.json");
  const std::string machine = identity_of(stored.machine);
  if (machine != identity_of(undertaking.manifest.machine))
    keep("measurements from another machine (" + machine + ")");
  if (stored.definition != undertaking.manifest.definition)
    keep("measurements of another model, sweep or method");
  return true;
}

std::vector<Undertaking> undertake(const Study& study, const Machine& machine) {
  std::vector<Undertaking> undertakings;
  const std::vector<std::vector<Point>> shares = points_in_shard(study);
  const std::vector<std::vector<int>> deal = deal_to_shards(study.experiments, study.shard.count);
  for (const Experiment& experiment : study.experiments) {
    const std::vector<Subject> subjects = subjects_of(experiment.points, experiment.breakdown);
    Undertaking undertaking{
        study.folder_each ? study.folder / (experiment.name + shard_suffix(study.shard)) : study.folder,
        manifest_for(study, experiment, subjects, deal[undertakings.size()], machine)};
    for (const Point& point : shares[undertakings.size()])
      undertaking.subjects.push_back(subjects[point.number - 1]);
    undertaking.stored = !study.overwrite && is_stored(study, undertaking);
    if (std::filesystem::exists(undertaking.folder) && !undertaking.stored) {
      require_writable(undertaking.folder / "manifest.json");
    }
    undertakings.push_back(std::move(undertaking));
  }
  return undertakings;
}

void store_if_finished(Undertaking& undertaking, const Campaign& campaign, const Dispatcher& dispatcher) {
  if (undertaking.stored) return;
  Results results{undertaking.manifest};
  for (const Subject& subject : undertaking.subjects) {
    const std::optional<std::string> stopped_by = campaign.settled(subject);
    if (!stopped_by) return;
    results.points.push_back(conclude(subject, dispatcher.evidence(), *stopped_by));
  }
  rank_points(results.points);
  store_results(undertaking.folder, results, dispatcher.folder());
  undertaking.stored = true;
}

// New words or figures need no new measurements.
void refresh_presentation(const Undertaking& undertaking) {
  Manifest stored = read_manifest(undertaking.folder / "manifest.json");
  if (stored.presentation == undertaking.manifest.presentation) return;
  stored.presentation = undertaking.manifest.presentation;
  write_manifest(undertaking.folder / "manifest.json", stored);
}

}  // namespace

std::vector<std::vector<Point>> points_in_shard(const Study& study) {
  std::vector<std::vector<Point>> shares;
  const std::vector<std::vector<int>> deal = deal_to_shards(study.experiments, study.shard.count);
  for (const Experiment& experiment : study.experiments) {
    std::vector<Point>& share = shares.emplace_back();
    for (const Point& point : experiment.points) {
      if (deal[shares.size() - 1][point.number - 1] == study.shard.index) share.push_back(point);
    }
  }
  return shares;
}

std::vector<Results> run_study(const Study& study, const Machine& machine, const Launcher& launch,
                               const std::function<void(const std::string&)>& note) {
  std::vector<Undertaking> undertakings = undertake(study, machine);
  std::vector<Subject> subjects;
  std::size_t longest_table = 0;
  for (const Undertaking& undertaking : undertakings) {
    if (undertaking.stored) {
      note(undertaking.manifest.experiment + " is already measured");
      refresh_presentation(undertaking);
      continue;
    }
    subjects.insert(subjects.end(), undertaking.subjects.begin(), undertaking.subjects.end());
    longest_table = std::max(longest_table, undertaking.subjects.size());
  }

  const std::string identity = fmt::format("{} (torus {})", identity_of(machine), commit());
  Dispatcher dispatcher(journal_of(study), identity, study.overwrite, launch);
  Campaign campaign(subjects, study.method, longest_table, dispatcher);
  if (!dispatcher.evidence().empty()) note("resuming where the measurement stopped");
  if (!subjects.empty()) note(fmt::format("points to compile and verify: {}", subjects.size()));
  campaign.prepare(crew_of(machine));
  for (;;) {
    for (Undertaking& undertaking : undertakings) store_if_finished(undertaking, campaign, dispatcher);
    const std::size_t left = campaign.unsettled().size();
    if (left == 0) break;
    note(fmt::format("repeat {}, points to time: {}", campaign.passes() + 1, left));
    campaign.time_one_pass();
  }
  std::filesystem::remove_all(dispatcher.folder());

  std::vector<Results> all;
  all.reserve(undertakings.size());
  for (const Undertaking& undertaking : undertakings) all.push_back(load_results(undertaking.folder));
  return all;
}

}  // namespace torus::measure
