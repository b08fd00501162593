// Running a model's text, and looking at the result by name.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "engine/engine.hpp"
#include "engine/job.hpp"
#include "language/model.hpp"

namespace torus::test {

Job job_of(const std::string& text, const Overrides& overrides = {});

class ModelRun {
 public:
  using MakeEngine = std::unique_ptr<Engine> (*)(const Job&, const Choices&);

  // Stands at round 0.
  ModelRun(Job job, MakeEngine make, const Choices& choices = {});

  // Goes forward to where `round` is the one that is seen. Throws if a field is not finite before it.
  ModelRun& at(std::uint64_t round);

  Observation observe(const Question& question);
  std::vector<double> field(const std::string& name);
  std::vector<double> records(const std::string& name);  // one per copy, or per bin
  double record(const std::string& name) { return records(name).at(0); }

  const Program& program() const { return job_.program; }
  Engine& engine() { return *engine_; }

 private:
  Job job_;
  std::unique_ptr<Engine> engine_;
  std::optional<State> before_;  // the round that is seen
};

}  // namespace torus::test
