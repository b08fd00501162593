// How this folder's types are stored as JSON. Slow to compile, so only for the files that store them.
#pragma once

#include <nlohmann/json.hpp>

#include "measure/store/results.hpp"

// An enum goes by its name.
template <class Enum>
struct nlohmann::adl_serializer<Enum, std::enable_if_t<std::is_enum_v<Enum>>> {
  static void to_json(json& name, Enum value) { name = torus::measure::name_of(value); }
  static void from_json(const json& name, Enum& value) {
    value = torus::measure::value_named<Enum>(name.get<std::string>(), "a name");
  }
};

namespace torus {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ModelSource, name, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GpuLimits, name, architecture, multiprocessors, clock_mhz,
                                   memory_clock_mhz, memory_bytes, memory_bytes_per_second, l2_bytes,
                                   f32_per_f64, watchdog)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Machine, gpus, driver, nvrtc, why_no_gpu, why_no_nvrtc, compiler, cpu,
                                   cpu_threads)

}  // namespace torus

namespace torus::measure {

// An `indent` of -1 gives one line. A path or a command may hold bytes that are not UTF-8.
inline std::string json_text(const nlohmann::json& json, int indent = -1) {
  return json.dump(indent, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

}  // namespace torus::measure
