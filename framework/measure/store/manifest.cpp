#include "core/fail.hpp"
#include "core/files.hpp"
#include "measure/store/json.hpp"

namespace torus::measure {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Shard, index, count)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Method, repeats, precision, time_limit, seed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Figure, kind, title, x, y, series, x_label, log, only, roofline,
                                   crossovers)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Number, name, column, only, over)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Finding, kind, about, among, along, for_each, only, names)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Cause, text, card, tool)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PlainKernel, backend, text, why_none)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Presentation, title, question, table, figures, numbers)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Manifest, format_version, experiment, definition, shard, command, date,
                                   program_version, commit, models, seed, math, method, machine, presentation)

namespace {

// Keys that a manifest may lack. A reader that does not know them loses nothing else, so the version stays.
void for_optional_keys(auto& manifest, nlohmann::json& json, const auto& visit) {
  visit(json, "sweeps_of_models", manifest.sweeps_of_models);
  visit(json, "plain_kernels", manifest.plain_kernels);
  visit(json["presentation"], "findings", manifest.presentation.findings);
  visit(json["presentation"], "explanations", manifest.presentation.causes);
  visit(json["presentation"], "after", manifest.presentation.after);
}

}  // namespace

const ModelSource* Manifest::model_of(const Row& row) const {
  const bool has_namesakes = std::ranges::count(models, row.model, &ModelSource::name) > 1;
  for (std::size_t i = 0; i < models.size(); ++i) {
    const bool in_sweep =
        i < sweeps_of_models.size() && std::ranges::count(sweeps_of_models[i], row.sweep) > 0;
    if (models[i].name == row.model && (in_sweep || !has_namesakes)) return &models[i];
  }
  return nullptr;
}

void write_manifest(const std::filesystem::path& path, const Manifest& manifest) {
  nlohmann::json json = manifest;
  if (manifest.format_version > 1) json["rows"] = manifest.rows;
  for_optional_keys(manifest, json, [](nlohmann::json& object, const char* key, const auto& value) {
    if (!value.empty()) object[key] = value;
  });
  write_file(path, json_text(json, 2));
}

Manifest read_manifest(const std::filesystem::path& path) {
  try {
    auto json = nlohmann::json::parse(decode_text(read_file(path), path.string()));
    if (const int version = json.at("format_version"); version > results_format_version) {
      reject("{} has format version {}, and this program knows up to version {}; use a newer torus",
             path.string(), version, results_format_version);
    }
    auto manifest = json.get<Manifest>();
    if (manifest.format_version > 1) json.at("rows").get_to(manifest.rows);
    for_optional_keys(manifest, json, [](const nlohmann::json& object, const char* key, auto& value) {
      if (object.contains(key)) object.at(key).get_to(value);
    });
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
