// Finding where a run first left the finite numbers. Engines only say that it happened, which costs them
// almost nothing; the place is found by running again.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/engine.hpp"
#include "engine/job.hpp"

namespace torus {

// Whether the surveys, fields and records that were asked for are all finite.
bool is_finite(const Observation& observation);

// Fails, naming the first round up to `last` with a value that is not finite, and its field and node. Replays
// from `origin`, or else from the start, and leaves the engine in no particular round.
[[noreturn]] void fail_at_first_nonfinite(const Job& job, Engine& engine, const std::optional<State>& origin,
                                          std::uint64_t last);

}  // namespace torus
