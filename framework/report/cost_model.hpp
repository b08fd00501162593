// The time of a round as a sum of waits, transfers and arithmetic, each at a price.
#pragma once

#include "report/plotting.hpp"

namespace torus::report {

// A count that follows from the model and the launch geometry, without running anything.
struct CostTerm {
  std::string name;
  double count = 0;
};

// The same terms in the same order for all rows that ran on a GPU, and others for those on a CPU.
std::vector<CostTerm> cost_terms_of(const Row& row, const Machine& machine);

using Matrix = std::vector<std::vector<double>>;  // by row

// The weights, none negative, whose sums over each row come closest to its target, which is positive. Errors
// count in relation to their target, and those beyond a few percent only linearly (Huber), so that a few
// points that no term describes do not spoil the rest.
std::vector<double> fit_nonnegative(const Matrix& terms, const std::vector<double>& targets);

struct Prediction {
  std::string experiment, backend;
  double measured = 0, predicted = 0;

  double error() const;  // relative, and never negative
};

struct CostModel {
  measure::Processor processor{};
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
