// Verifying one engine, as thoroughly as a few seconds allow, and timing it. The time of a round is the slope
// over runs of several lengths, and what is left at no rounds at all is the cost of a launch.
#pragma once

#include <functional>

#include "backends/backends.hpp"
#include "core/host.hpp"
#include "engine/verification.hpp"
#include "measure/sweep/cases.hpp"

namespace torus::measure {

using EngineMaker = std::function<std::unique_ptr<Engine>(const Job&, const Choices&)>;

struct VerificationRequest {
  std::uint64_t rounds = 0;                // 0: a few
  std::string job_name;                    // requests in a row with the same name share one run of the oracle
  std::function<Job(const Size&)> resize;  // without it, `cpu` faces `reference` at any size
};

struct Verification {
  std::string against;  // "reference", "cpu", "reference at 512x512", or "itself" for the reference
  std::uint64_t rounds = 0;
  Verdict verdict;
};

class CaseVerifier {
 public:
  explicit CaseVerifier(EngineMaker make) : make_(std::move(make)) {}

  // Fails unless the engine agrees with `reference` or, on a job too large for that, with `cpu`. There `cpu`
  // itself is held against `reference` on a smaller torus.
  Verification verify(const Task& task, Engine& engine, const VerificationRequest& request = {});

 private:
  Verdict check(const Job& job, const std::string& oracle, Engine& engine, std::uint64_t rounds,
                const std::string& job_name);

  EngineMaker make_;
  std::string shared_name_;
  std::unique_ptr<Verifier> shared_;
};

struct Sampling {
  std::uint64_t seed = 1;            // of the order of the runs
  std::uint64_t longest_rounds = 0;  // 0: a pilot chooses runs of one to four milliseconds
  bool each_length_once = false;
  double warm_up_seconds = 0.003;
};

// Warms up an engine that has been restarted, then times its runs in random order.
TimedRuns take_runs(Engine& engine, const Sampling& sampling);

// Fails if the rounds timed so far have left a value that is not finite: those take other paths through a
// division or a function, and so other times.
void require_finite_after_timing(Engine& engine, const Job& job);

struct Benchmark {
  Estimate ns_per_round;
  double launch_ns = 0;
  Description description;
  std::string verified_against;
};

// For the library: verifies, then times. Each repeat has a fresh engine and fresh buffers, but all share one
// process, so the interval leaves out what varies between processes; `torus bench` includes that.
Benchmark benchmark(const Job& job, const Choices& choices, const Method& method = {},
                    const EngineMaker& make = make_engine);

}  // namespace torus::measure
