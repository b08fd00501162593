#include "core/fail.hpp"
#include "core/files.hpp"
#include "measure/store/json.hpp"

namespace torus::measure {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Shard, index, count)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Method, repeats, precision, time_limit, seed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Figure, kind, title, x, y, series, x_label, log, only, roofline,
                                   crossovers)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Number, name, column, only, over)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Presentation, title, question, table, figures, numbers)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Manifest, format_version, experiment, definition, shard, command, date,
                                   program_version, commit, models, seed, math, method, machine, presentation)

void write_manifest(const std::filesystem::path& path, const Manifest& manifest) {
  nlohmann::json json = manifest;
  if (manifest.format_version > 1) json["rows"] = manifest.rows;
  write_file(path, json_text(json, 2));
}

Manifest read_manifest(const std::filesystem::path& path) {
  try {
    const auto json = nlohmann::json::parse(decode_text(read_file(path), path.string()));
    if (const int version = json.at("format_version"); version > results_format_version) {
      reject("{} has format version {}, and this program knows up to version {}; use a newer torus",
             path.string(), version, results_format_version);
    }
    auto manifest = json.get<Manifest>();
    if (manifest.format_version > 1) json.at("rows").get_to(manifest.rows);
    return manifest;
  } catch (const nlohmann::json::exception& error) {
    reject("{} is damaged, or is not a manifest of measurements: {}", path.string(), error.what());
  }
}

std::string identity_of(const Machine& machine) {
  std::string identity = fmt::format("{} with {} threads", machine.cpu, machine.cpu_threads);
  for (const GpuLimits& gpu : machine.gpus) identity += ", " + gpu.name;
  if (machine.gpus.empty()) return identity + ", no GPU";
  return fmt::format("{}, driver {}, NVRTC {}", identity, machine.driver, machine.nvrtc);
}

}  // namespace torus::measure
