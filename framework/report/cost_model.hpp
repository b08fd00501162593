// The time of a round as a sum of waits, transfers and arithmetic, each at a price.
#pragma once

#include "report/plotting.hpp"

namespace torus::report {

// A count that follows from the model, the layout and the compiled kernel, without running anything.
struct CostTerm {
  std::string name;
  double count = 0;
};

// The same terms in the same order for all rows that ran on a GPU, and others for those on a CPU.
std::vector<CostTerm> cost_terms_of(const Row& row, const measure::Manifest& manifest);

// Why no such terms describe the row, to follow "since". Empty if they do.
std::string why_uncounted(const Row& row);

using Matrix = std::vector<std::vector<double>>;  // by row

// The weights, none negative, whose sums over each row come closest to its target, which is positive. Errors
// count in relation to their target, and those beyond a few percent only linearly (Huber), so that a few
// points that no term describes do not spoil the rest.
std::vector<double> fit_nonnegative(const Matrix& terms, const std::vector<double>& targets);

// The relative error up to which the model is of use.
constexpr double tolerable_error = 0.15;

// Of one row, by prices that were fitted neither to it nor to its like in another experiment.
struct Prediction {
  std::string experiment, backend;
  double measured = 0, predicted = 0;
  double from_other_experiments = 0;  // by prices that saw none of its experiment; 0 if the rest are too few
  std::string why_set_aside;          // empty where the model applies

  double error() const;  // relative, and never negative
};

struct CostModel {
  measure::Processor processor{};
  std::vector<std::pair<std::string, double>> prices;  // nanoseconds, by term
  std::size_t fitted = 0;                              // configurations
  std::vector<Prediction> predictions;                 // experiment after experiment

  double median_error() const;  // where it applies
};

constexpr std::size_t cost_model_folds = 10;

// Over the experiments from the first one's machine. It is of the GPU where that has enough points, else of
// the CPU; or there is none. The points are dealt into folds, and each fold is predicted from the others.
std::optional<CostModel> fit_cost_model(const std::vector<measure::Results>& all);

Section cost_model_section(const CostModel& model);

}  // namespace torus::report
