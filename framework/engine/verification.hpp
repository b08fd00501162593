// Holding engines against one that is trusted.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "engine/comparison.hpp"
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

  // Runs the oracle now, so that the model's own failure is not taken for an engine's.
  void prepare() { last_round(); }

  // Restarts `engine`, which was made for the same job, and leaves it in no particular round.
  Verdict check(Engine& engine);

 private:
  const RoundResult& last_round();
  std::uint64_t rounds_done();
  Verdict check_bits(Engine& engine);
  Verdict trace_back(Engine& engine, const Difference& at_end);
  Verdict check_each_round(Engine& engine);

  Job job_;
  std::unique_ptr<Engine> trusted_;
  std::uint64_t rounds_;
  std::optional<RoundResult> last_;
};

}  // namespace torus
