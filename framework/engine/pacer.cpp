#include "engine/pacer.hpp"

#include <algorithm>
#include <utility>

#include "core/host.hpp"
#include "core/interrupt.hpp"
#include "core/limits.hpp"

namespace torus {

bool all_stopped(const Progress& progress) {
  const auto& rounds = progress.stopped_in;
  return !rounds.empty() && std::find(rounds.begin(), rounds.end(), 0) == rounds.end();
}

bool Pacer::advance_to(Engine& engine, std::uint64_t total, const std::function<bool()>& pause,
                       const Run& run) {
  Progress progress = engine.progress();
  for (bool first = true;; first = false) {
    throw_if_interrupted();
    if (progress.round >= total || all_stopped(progress)) return true;
    if (!first && pause && pause()) return true;

    const std::uint64_t rounds = std::min(chunk_, total - progress.round);
    const Stopwatch stopwatch;
    if (!(run ? run(rounds) : engine.advance(rounds)) && !allow_nonfinite_) return false;
    const std::uint64_t before = std::exchange(progress, engine.progress()).round;
    adapt(progress.round - before, stopwatch.seconds());
  }
}

void Pacer::adapt(std::uint64_t rounds, double seconds) {
  constexpr double aim_seconds = 0.1;
  constexpr std::uint64_t most_growth = 8;  // a short chunk says little about a long one
  const double fitting = static_cast<double>(rounds) * aim_seconds / std::max(seconds, 1e-9);
  const std::uint64_t most = std::min(std::max(chunk_, rounds * most_growth), limits::rounds);
  chunk_ = std::max(least_, static_cast<std::uint64_t>(std::min(fitting, static_cast<double>(most))));
}

std::uint64_t first_bad_round(std::uint64_t good, std::uint64_t bad,
                              const std::function<bool(std::uint64_t)>& is_bad) {
  const std::uint64_t origin = good;
  while (bad - good > 1) {
    const std::uint64_t stride = std::clamp<std::uint64_t>((good - origin) / 4, 1, (bad - good) / 2);
    const std::uint64_t round = good + stride;
    (is_bad(round) ? bad : good) = round;
  }
  return bad;
}

}  // namespace torus
