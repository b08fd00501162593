// Holding engines against one that is trusted.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "engine/engine.hpp"
#include "engine/job.hpp"

namespace torus {

struct Verdict {
  bool passed = false;
  // "the same bits after 1000 rounds", the tolerance that was met, or the first round, field and node that
  // differ.
  std::string detail;
  std::optional<Observation> seen;  // the engine's own last round, where it had the same bits
};

class Verifier {
 public:
  // `oracle` is the reference engine for `job`. It runs once, at the first check, and serves all later ones.
  // Throws from check() if the model itself fails there, as with a result that is not finite.
  Verifier(Job job, std::unique_ptr<Engine> oracle, std::uint64_t rounds);
  ~Verifier();
  Verifier(const Verifier&) = delete;
  Verifier& operator=(const Verifier&) = delete;

  // Runs the oracle now, so that the model's own failure is not taken for an engine's.
  void prepare();

  // Restarts `engine`, which was made for the same job, and leaves it in no particular round.
  Verdict check(Engine& engine);

 private:
  struct Oracle;
  std::unique_ptr<Oracle> oracle_;
};

}  // namespace torus
