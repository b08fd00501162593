#include "backends/auto/tuner.hpp"

#include <omp.h>

#include <algorithm>
#include <limits>

#include "backends/auto/candidates.hpp"
#include "backends/gpu/gpu_engine.hpp"
#include "codegen/nvrtc.hpp"
#include "core/cache.hpp"
#include "core/error.hpp"
#include "core/interrupt.hpp"

namespace torus {
namespace {

// Fills the cache on all cores. A kernel that fails here fails again when it is tried, where that is handled.
void compile_all(const std::vector<RankedLayout>& candidates, const GpuLimits& gpu) {
#pragma omp parallel for schedule(dynamic)
  for (const RankedLayout& each : candidates) {
    try {
      if (!interrupted())
        compile_for_gpu(kernel_source(each.spec, Platform::cuda), gpu.architecture, each.spec.math,
                        GpuCode::machine);
    } catch (const Error&) {
      continue;
    }
  }
}

double seconds_per_round(const Job& job, const Choices& choices, const RankedLayout& candidate) {
  constexpr double sample_ns = 2e6;
  const int halo = candidate.spec.placement.halo;
  const auto rounds = static_cast<std::uint64_t>(1 + sample_ns / candidate.estimated_ns / halo) * halo;
  try {
    const std::unique_ptr<Engine> engine = make_gpu_engine(job, choices_for(candidate.spec, choices));
    engine->restart();
    const auto least_of_two = [&](std::uint64_t count) {
      return std::min(engine->time(count).seconds, engine->time(count).seconds);
    };
    // The difference leaves out what a run pays only once.
    const double shorter = least_of_two(rounds), longer = least_of_two(2 * rounds);
    return std::max(longer - shorter, longer / 4) / static_cast<double>(rounds);
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::impossible) throw;
    return std::numeric_limits<double>::infinity();
  }
}

bool repays_tuning(const std::vector<RankedLayout>& candidates, std::uint64_t rounds) {
  // Tuning gains about a fifth, and costs a second of one core for each candidate.
  const double cost = 1 + static_cast<double>(candidates.size()) / omp_get_max_threads();
  return candidates.size() > 1 &&
         0.2 * candidates[0].estimated_ns * 1e-9 * static_cast<double>(rounds) > cost && rounds > 200;
}

}  // namespace

Choices choose_for_gpu(const Job& job, const Choices& choices, const GpuLimits& gpu, bool can_time) {
  if (!choices.timed && carried_fields(job.program).empty() && !job.program.until) {
    // Such a run is all in its last round, which is a preview.
    Choices plain = choices;
    plain.backend = "global";
    plain.sync = choices.sync.value_or("launch");
    return plain;
  }
  Choices whole = choices;
  whole.without = {};
  const std::vector<RankedLayout> candidates = auto_candidates(job, whole, gpu);
  const auto chosen = [&](const RankedLayout& candidate) { return choices_for(candidate.spec, choices); };
  const auto flags = [&](const RankedLayout& candidate) { return flags_for(chosen(candidate)); };
  if (!can_time) return chosen(candidates[0]);

  // A kernel's text stands for the model, its size and this version of the kernels.
  const std::string key =
      "auto " + gpu.name + " " + flags_for(choices) + kernel_source(candidates[0].spec, Platform::cuda);
  const std::optional<std::string> remembered = cache_find(key);
  for (const RankedLayout& candidate : candidates)
    if (remembered == flags(candidate)) return chosen(candidate);
  if (!repays_tuning(candidates, choices.expected_rounds)) return chosen(candidates[0]);

  compile_all(candidates, gpu);
  std::vector<double> seconds;
  for (const RankedLayout& candidate : candidates) {
    throw_if_interrupted();
    seconds.push_back(seconds_per_round(job, whole, candidate));
  }
  const RankedLayout& fastest =
      candidates[std::min_element(seconds.begin(), seconds.end()) - seconds.begin()];
  cache_store(key, flags(fastest));
  return chosen(fastest);
}

}  // namespace torus
