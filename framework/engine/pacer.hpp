// Long runs in launches of about 100 ms: under a display's watchdog, and often enough to notice Ctrl-C.
#pragma once

#include <cstdint>
#include <functional>

#include "engine/engine.hpp"
#include "engine/job.hpp"

namespace torus {

// Whether `until` has held in every copy.
bool all_stopped(const Progress& progress);

class Pacer {
 public:
  // Stands in for Engine::advance(), and may run fewer rounds.
  using Run = std::function<bool(std::uint64_t rounds)>;

  explicit Pacer(const Job& job, std::uint64_t least_chunk = 1)
      : allow_nonfinite_(job.allow_nonfinite), least_(least_chunk), chunk_(least_chunk) {}

  // Goes on until the engine has done `total` rounds in all, or every copy has stopped. Gives up and returns
  // false after a chunk that was not finite, unless the job allows that. `pause` is called between chunks and
  // ends the advance early by returning true.
  bool advance_to(Engine& engine, std::uint64_t total, const std::function<bool()>& pause = {},
                  const Run& run = {});

 private:
  void adapt(std::uint64_t rounds, double seconds);

  bool allow_nonfinite_;
  std::uint64_t least_, chunk_;
};

// The first round in (good, bad] for which `is_bad` holds, given that it holds for `bad`. It is only ever
// asked about a round after the last good one. Strides start at one and grow, so that an early fault is found
// cheaply, and even if it heals later.
std::uint64_t first_bad_round(std::uint64_t good, std::uint64_t bad,
                              const std::function<bool(std::uint64_t)>& is_bad);

}  // namespace torus
