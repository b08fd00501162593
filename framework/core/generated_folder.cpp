#include "core/generated_folder.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>
#include <utility>
#include <vector>

#include "core/checksum.hpp"
#include "core/fail.hpp"
#include "core/files.hpp"

namespace torus {
namespace {

constexpr const char* list_name = ".torus-files";
constexpr std::string_view list_heading = "torus files 1";

bool stays_inside(const std::filesystem::path& name) {
  return name.is_relative() && std::find(name.begin(), name.end(), "..") == name.end();
}

}  // namespace

GeneratedFolder::GeneratedFolder(std::filesystem::path folder) : folder_(std::move(folder)) {
  if (exists(folder_) && !is_directory(folder_))
    reject("{} is a file. Give -o a folder's name", folder_.string());
  if (!exists(folder_ / list_name)) return;
  std::istringstream lines(read_file(folder_ / list_name));
  std::string heading, print, name;
  if (!std::getline(lines, heading) || heading != list_heading) return;
  while (lines >> print >> std::ws && std::getline(lines, name))
    if (stays_inside(name)) written_.emplace(name, print);
}

bool GeneratedFolder::is_ours(const std::string& name) const {
  const auto [first, end] = written_.equal_range(name);
  if (first == end || !is_regular_file(folder_ / name)) return false;
  const std::string print = fingerprint(read_file(folder_ / name));
  return std::any_of(first, end, [&](const auto& entry) { return entry.second == print; });
}

void GeneratedFolder::adopt(const std::string& name) {
  written_.emplace(name, fingerprint(read_file(folder_ / name)));
}

void GeneratedFolder::write_list() const {
  std::string text = fmt::format("{}\n", list_heading);
  for (const auto& [name, print] : written_) text += fmt::format("{} {}\n", print, name);
  write_file(folder_ / list_name, text);
}

void GeneratedFolder::require_room_for(const Files& files) const {
  std::vector<std::string> in_the_way;
  for (const auto& [name, content] : files) {
    const std::filesystem::path path = folder_ / name;
    if (exists(symlink_status(path)) && !is_ours(name) &&
        !(is_regular_file(path) && read_file(path) == content))
      in_the_way.push_back(path.string());
  }
  if (!in_the_way.empty())
    reject(
        "nothing was written, since it would replace what torus did not write or what was edited since: {}. "
        "Move or delete that, or give -o another folder",
        fmt::join(in_the_way, ", "));
}

void GeneratedFolder::replace_with(const Files& files) {
  require_room_for(files);
  // Until all are written, the list holds both the old and the new, so a run that is cut short disowns none.
  std::multimap<std::string, std::string> fresh;
  for (const auto& [name, content] : files) fresh.emplace(name, fingerprint(content));
  written_.insert(fresh.begin(), fresh.end());
  create_directories(folder_);
  write_list();
  for (const auto& [name, content] : files) {
    create_directories((folder_ / name).parent_path());
    write_file(folder_ / name, content);
  }
  for (const auto& entry : written_)
    if (!files.contains(entry.first) && is_ours(entry.first)) remove(folder_ / entry.first);
  written_ = std::move(fresh);
  write_list();
}

}  // namespace torus
