// Verifying a configuration before it is timed, as thoroughly as a few seconds allow.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "backends/backends.hpp"
#include "engine/verification.hpp"
#include "formats/request.hpp"

namespace torus::measure {

using EngineMaker = std::function<std::unique_ptr<Engine>(const Job&, const Choices&)>;

struct Examination {
  std::uint64_t rounds = 0;  // 0: a few
  std::string job_name;      // examinations in a row with the same name share one run of the oracle
  std::function<Job(const Size&)> resize;  // without it, `cpu` faces `reference` at any size
};

struct Verification {
  std::string against;  // "reference", "cpu", "reference at 512x512", or "itself" for the reference
  std::uint64_t rounds = 0;
  Verdict verdict;
};

// Whether a few rounds would take the interpreter more than about two seconds.
bool too_large_for_reference(const Program& program);

class Examiner {
 public:
  explicit Examiner(EngineMaker make) : make_(std::move(make)) {}

  // Fails unless the engine agrees with `reference` or, on a job too large for that, with `cpu`. There `cpu`
  // itself is held against `reference` on a smaller torus.
  Verification verify(const Task& task, Engine& engine, const Examination& examination = {});

 private:
  Verdict check(const Job& job, const std::string& oracle, Engine& engine, std::uint64_t rounds,
                const std::string& job_name);

  EngineMaker make_;
  std::string shared_name_;
  std::unique_ptr<Verifier> shared_;
};

}  // namespace torus::measure
