// The time of a round as a sum of waits, transfers and arithmetic, each at a price.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "measure/results.hpp"
#include "report/document.hpp"

namespace torus::report {

struct Prediction {
  std::string experiment, backend;
  double measured = 0, predicted = 0;

  double error() const;  // relative, and never negative
};

struct CostModel {
  bool of_gpu = false;
  std::vector<std::pair<std::string, double>> prices;  // nanoseconds, by term
  std::size_t fitted = 0;                              // points
  std::vector<Prediction> held_out;

  double median_error() const;
};

// Fits every other point and predicts the rest, over the experiments from the first one's machine. It is of
// the GPU where that has enough points, else of the CPU; or there is none.
std::optional<CostModel> fit_cost_model(const std::vector<measure::Results>& all);

Section cost_model_section(const CostModel& model);

}  // namespace torus::report
