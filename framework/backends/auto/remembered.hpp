// What `auto` chose before, per model, size and GPU, in the user's cache.
#pragma once

#include <optional>
#include <string>

#include "devices/gpu_limits.hpp"
#include "engine/job.hpp"

namespace torus {

struct AutoChoice {
  Choices choices;
  double estimated_ns = 0;
  bool is_final = false;  // it was timed against the others, or there were none
};

class AutoMemory {
 public:
  AutoMemory(const Job& job, const Choices& asked, const GpuLimits& gpu);

  std::optional<AutoChoice> recall() const;
  void remember(const AutoChoice& choice) const;

 private:
  Choices asked_;
  std::string key_;
};

}  // namespace torus
