#include "backends/backends.hpp"

#include <algorithm>

#include "backends/auto/tuner.hpp"
#include "backends/compiled/gpu_engine.hpp"
#include "backends/cpu/cpu.hpp"
#include "backends/ranks/ranks_engine.hpp"
#include "backends/ranks/team.hpp"
#include "backends/reference/reference.hpp"
#include "core/fail.hpp"
#include "core/memory.hpp"
#include "core/text.hpp"
#include "devices/cuda/gpu_device.hpp"
#include "devices/host/host_compiler.hpp"

namespace torus {
namespace {

// The first option given that only a GPU kernel can obey; empty if there is none.
std::string_view kernel_option(const Choices& choices) {
  const std::pair<bool, std::string_view> options[] = {
      {choices.emulate, "--emulate"},
      {choices.sync.has_value(), "--sync"},
      {choices.summary.has_value(), "--summary"},
      {choices.cache.has_value(), "--cache"},
      {choices.block.has_value(), "--block"},
      {choices.nodes_per_thread.has_value(), "--nodes-per-thread"},
      {choices.halo.value_or(1) > 1 && !choices.ranks, "--halo"},
      {choices.style == Style::plain, "--style plain"},
      {choices.device != 0, "--device"},
      {choices.without.any(), "a breakdown"}};
  for (const auto& [is_given, name] : options)
    if (is_given) return name;
  return {};
}

std::unique_ptr<Engine> make_auto_engine(const Job& job, const Choices& choices) {
  const std::string no_gpu = choices.emulate ? "" : why_no_gpu();
  if (no_gpu.empty() || !kernel_option(choices).empty()) return make_tuned_engine(job, choices);
  const std::string note = fmt::format("running on the CPU, since no GPU can be used: {}", no_gpu);
  if (host_compiler()) return make_cpu_engine(job, choices, {note});
  return make_reference_engine(job, choices,
                               {note,
                                "using the slow reference interpreter, since no C++ compiler was found. "
                                "Install g++ for the cpu backend"});
}

struct HostBackend {
  std::string_view name;
  std::unique_ptr<Engine> (*make)(const Job&, const Choices&, std::vector<std::string> notes);
};

// The GPU backends are the rows of transport_policies().
const std::vector<HostBackend> host_backends{{"cpu", make_cpu_engine}, {"reference", make_reference_engine}};

}  // namespace

std::vector<std::string> backend_names() {
  std::vector<std::string> names = names_in(transport_policies());
  for (const HostBackend& backend : host_backends) names.emplace_back(backend.name);
  names.emplace_back("auto");
  return names;
}

std::vector<std::string> sync_names() { return names_in(sync_policies()); }
std::vector<std::string> summary_names() { return names_in(summary_policies()); }

bool is_gpu_backend(const std::string& name) {
  const auto& table = transport_policies();
  return is_policy_file(name) || std::ranges::find(table, name, &Policy::name) != table.end();
}

void require_known(const std::string& option, const std::string& name) {
  if (option == "sync" && name != "auto") find_sync(name);
  if (option == "summary") find_summary(name);
  if (option == "backend" && is_policy_file(name)) find_transport(name);
  if (option == "backend" && !is_policy_file(name)) require_one_of(name, backend_names(), "--backend");
}

bool leads_other_ranks() { return ranks::Team::current() != nullptr; }

std::unique_ptr<Engine> make_lone_engine(const Job& job, const Choices& choices) {
  if (choices.backend == "auto") return make_auto_engine(job, choices);
  if (is_gpu_backend(choices.backend))
    return choices.is_searched() ? make_tuned_engine(job, choices) : make_gpu_engine(job, choices);
  if (const std::string_view option = kernel_option(choices); !option.empty())
    refuse(
        "{} applies to GPU kernels, and --backend {} runs none. Leave it out, or use --backend shuffle, "
        "shared or global",
        option, choices.backend);
  return std::ranges::find(host_backends, choices.backend, &HostBackend::name)->make(job, choices, {});
}

std::unique_ptr<Engine> make_engine(const Job& job, const Choices& choices) {
  require_known("backend", choices.backend);
  if (choices.sync) require_known("sync", *choices.sync);
  if (choices.summary) require_known("summary", *choices.summary);
  // As counted, and as handed over.
  require_memory(2 * std::int64_t{sizeof(double)} * job.program.recorded_values(), "recording every copy");
  if (choices.ranks) return make_engine_on_ranks(job, choices, make_lone_engine);
  return make_lone_engine(job, choices);
}

}  // namespace torus
