#include "runs/output_checks.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "core/fail.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "formats/field_files.hpp"

namespace torus {
namespace {

void require_sound_record(const std::string& path, const Program& program) {
  if (program.records.empty())
    reject("--record needs a record in the model, such as: record mean_A = mean(A)");
  for (const char* other_format : {".npy", ".png", ".gif"})
    if (lower_case(path).ends_with(other_format))
      reject("--record writes CSV, so {} should end in .csv", path);
  require_writable(path);
}

void require_sound_every(const Outputs& outputs) {
  const bool animated = std::any_of(outputs.save.begin(), outputs.save.end(), [](const auto& save) {
    return format_for_saving(save.second) == FileFormat::gif;
  });
  if (animated && outputs.every == 0)
    reject("a .gif needs --every N, the number of rounds between its frames");
  if (outputs.every > 0 && !animated && outputs.record.empty() && outputs.checkpoint.empty() &&
      !outputs.on_frame)
    reject("--every has nothing to do here; it goes with --record, --checkpoint, --show or a .gif");
}

std::filesystem::path real_path(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) ? std::filesystem::canonical(path)
                                                         : std::filesystem::absolute(path).lexically_normal();
}

std::vector<std::string> paths_of(const Outputs& outputs) {
  std::vector<std::string> paths{outputs.record, outputs.checkpoint};
  for (const auto& [name, path] : outputs.save) paths.push_back(path);
  std::erase(paths, "");
  return paths;
}

void require_distinct_paths(const Outputs& outputs) {
  std::set<std::filesystem::path> taken;
  for (const std::string& path : paths_of(outputs)) {
    if (!taken.insert(real_path(path)).second)
      reject("two outputs go to {}; give each its own file", path == "-" ? "standard output" : path);
  }
}

}  // namespace

void require_sound(const Outputs& outputs, const RunState& run) {
  const Program& program = run.program();
  for (const auto& [name, path] : outputs.save) require_savable(path, program.size, program.copies);
  require_sound_every(outputs);
  if (!outputs.record.empty()) require_sound_record(outputs.record, program);
  if (outputs.checkpoint == "-") reject("a checkpoint is not text, so it needs a file's name");
  if (!outputs.checkpoint.empty()) require_writable(outputs.checkpoint);
  require_distinct_paths(outputs);
  // A field may be saved over the file that it came from.
  for (const std::string& path : {outputs.record, outputs.checkpoint})
    require_not_an_input(path, run.inputs());
}

bool outlasts_a_closed_pipe(const Outputs& outputs) {
  const std::vector<std::string> paths = paths_of(outputs);
  if (paths.size() != 1) return paths.size() > 1;
  std::error_code ignored;
  return paths[0] != "-" && !std::filesystem::is_other(paths[0], ignored);
}

void require_not_an_input(const std::string& path, const std::vector<std::string>& inputs) {
  std::error_code ignored;
  for (const std::string& input : inputs)
    if (std::filesystem::is_regular_file(path, ignored) && std::filesystem::equivalent(path, input, ignored))
      reject("{} is also an input, and would be overwritten; name another file", path);
}

}  // namespace torus
