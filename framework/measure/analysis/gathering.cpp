#include "core/fail.hpp"
#include "measure/analysis/analysis.hpp"

namespace torus::measure {
namespace {

using FolderSet = std::set<std::filesystem::path>;

void find_stored(const std::filesystem::path& folder, int depth, FolderSet& found,
                 std::vector<std::string>& warnings) {
  if (std::filesystem::exists(folder / "manifest.json")) found.insert(std::filesystem::canonical(folder));
  if (exists(folder / overwrite_mark))
    warnings.push_back(folder.string() +
                       " still holds its old measurements, since an --overwrite is unfinished");
  if (depth == 0) return;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with(".unfinished")) {
      warnings.push_back(fmt::format("{} holds an unfinished measurement; repeat its command to finish it",
                                     folder.string()));
    } else if (entry.is_directory() && !name.starts_with('.')) {
      find_stored(entry.path(), depth - 1, found, warnings);
    }
  }
}

struct Shards {
  Results merged;
  std::map<int, std::filesystem::path> folders;

  void add(const Results& shard, const std::filesystem::path& folder) {
    if (!folders.empty()) require_same_study(shard, folder);
    if (merged.points.empty()) merged.manifest = shard.manifest;
    folders[shard.manifest.shard.index] = folder;
    merged.points.insert(merged.points.end(), shard.points.begin(), shard.points.end());
  }

  void require_same_study(const Results& shard, const std::filesystem::path& folder) const {
    const Manifest &first = merged.manifest, &next = shard.manifest;
    const auto twin = folders.find(next.shard.index);
    const std::string both = fmt::format(
        "{} and {}", (twin == folders.end() ? folders.begin() : twin)->second.string(), folder.string());
    if (twin != folders.end() || next.shard.count != first.shard.count) {
      reject("{} both hold the experiment '{}'; give one of them, or use `torus compare`", both,
             first.experiment);
    }
    if (next.definition != first.definition) reject("{} are shards of different models or settings", both);
    if (merged.points.empty() || shard.points.empty()) return;
    if (identity_of(next.machine) != identity_of(first.machine)) {
      reject("{} are from different machines ({}; {}), so they are not merged", both,
             identity_of(first.machine), identity_of(next.machine));
    }
  }
};

}  // namespace

std::vector<Results> gather_results(const std::vector<std::filesystem::path>& folders,
                                    std::vector<std::string>& warnings) {
  FolderSet found;
  for (const std::filesystem::path& folder : folders) {
    if (!std::filesystem::is_directory(folder)) reject("{} is not a folder", folder.string());
    FolderSet here;
    find_stored(folder, 2, here, warnings);
    if (here.empty()) {
      reject("{} holds no finished measurements; `torus bench` and `torus study` store them with -o",
             folder.string());
    }
    found.merge(here);
  }
  std::map<std::string, Shards> by_name;
  for (const std::filesystem::path& folder : found) {
    const Results shard = load_results(folder);
    by_name[shard.manifest.experiment].add(shard, folder);
  }

  std::vector<Results> all;
  for (auto& [name, shards] : by_name) {
    const int count = shards.merged.manifest.shard.count;
    if (std::ssize(shards.folders) < count) {
      warnings.push_back(
          fmt::format("{}: only {} of {} shards are here", name, shards.folders.size(), count));
    }
    std::ranges::stable_sort(shards.merged.points, {}, &Row::point);
    rank_points(shards.merged);
    all.push_back(std::move(shards.merged));
  }
  return all;
}

}  // namespace torus::measure
