#include <cmath>
#include <numeric>

#include "report/cost_model.hpp"

namespace torus::report {
namespace {

constexpr double huber_threshold = 0.03;  // the relative error from which the loss is linear
constexpr int reweightings = 12;
constexpr double ridge = 1e-9;       // keeps terms that always rise together solvable
constexpr double least_gain = 1e-8;  // of a term that is worth taking in

// For rows that should each sum to 1.
struct NormalEquations {
  Matrix gram;
  std::vector<double> pull;

  NormalEquations(const Matrix& rows, const std::vector<double>& importance)
      : gram(rows.front().size(), std::vector<double>(rows.front().size())), pull(gram.size()) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      std::vector<std::size_t> present;
      for (std::size_t i = 0; i < pull.size(); ++i) {
        if (rows[row][i] != 0) present.push_back(i);
      }
      for (const std::size_t i : present) {
        const double weighted = importance[row] * rows[row][i];
        pull[i] += weighted;
        for (const std::size_t j : present) gram[i][j] += weighted * rows[row][j];
      }
    }
    for (std::size_t i = 0; i < pull.size(); ++i) gram[i][i] *= 1 + ridge;
  }

  // The best weights for those terms, with the others at zero. The matrix is positive definite, so Gauss's
  // elimination needs no pivots.
  std::vector<double> solved_for(const std::vector<std::size_t>& terms) const {
    Matrix system;
    for (const std::size_t i : terms) {
      std::vector<double>& line = system.emplace_back();
      for (const std::size_t j : terms) line.push_back(gram[i][j]);
      line.push_back(pull[i]);
    }
    for (std::size_t i = 0; i < terms.size(); ++i) {
      for (std::size_t below = i + 1; below < terms.size(); ++below) {
        const double factor = system[below][i] / system[i][i];
        for (std::size_t j = i; factor != 0 && j <= terms.size(); ++j)
          system[below][j] -= factor * system[i][j];
      }
    }
    std::vector<double> weights(pull.size());
    for (std::size_t i = terms.size(); i-- > 0;) {
      double rest = system[i].back();
      for (std::size_t j = i + 1; j < terms.size(); ++j) rest -= system[i][j] * weights[terms[j]];
      weights[terms[i]] = rest / system[i][i];
    }
    return weights;
  }
};

// Moves towards the best weights for the terms in use, and drops each whose weight reaches zero on the way.
void settle(const NormalEquations& equations, std::vector<std::size_t>& used, std::vector<double>& weights) {
  for (;;) {
    const std::vector<double> best = equations.solved_for(used);
    double share = 1;
    std::optional<std::size_t> spent;
    for (const std::size_t i : used) {
      if (best[i] >= 0 || weights[i] / (weights[i] - best[i]) > share) continue;
      share = weights[i] / (weights[i] - best[i]);
      spent = i;
    }
    for (const std::size_t i : used) weights[i] = std::max(0.0, std::lerp(weights[i], best[i], share));
    if (!spent) return;
    weights[*spent] = 0;
    std::erase(used, *spent);
  }
}

// Lawson and Hanson's method: takes in the term that gains most, until none gains.
void minimise(const NormalEquations& equations, std::vector<std::size_t>& used,
              std::vector<double>& weights) {
  for (std::size_t step = 0; step < 3 * weights.size(); ++step) {  // rounding could make it circle
    settle(equations, used, weights);
    std::vector<double> gains = equations.pull;
    for (std::size_t i = 0; i < gains.size(); ++i)
      gains[i] -= std::inner_product(weights.begin(), weights.end(), equations.gram[i].begin(), 0.0);
    for (const std::size_t i : used) gains[i] = 0;
    const auto most = std::max_element(gains.begin(), gains.end());
    if (*most < least_gain) return;
    used.push_back(static_cast<std::size_t>(most - gains.begin()));
  }
}

}  // namespace

std::vector<double> fit_nonnegative(const Matrix& terms, const std::vector<double>& targets) {
  // Counts range from one to billions, so each term is scaled to at most 1.
  Matrix scaled = terms;
  std::vector<double> scales(terms.front().size());
  for (std::size_t row = 0; row < terms.size(); ++row) {
    for (std::size_t i = 0; i < scales.size(); ++i)
      scales[i] = std::max(scales[i], scaled[row][i] /= targets[row]);
  }
  std::replace(scales.begin(), scales.end(), 0.0, 1.0);
  for (std::vector<double>& row : scaled) std::ranges::transform(row, scales, row.begin(), std::divides{});

  std::vector<double> weights(scales.size()), importance(terms.size(), 1.0);
  std::vector<std::size_t> used;
  for (int pass = 0; pass < reweightings; ++pass) {
    minimise(NormalEquations(scaled, importance), used, weights);
    for (std::size_t row = 0; row < terms.size(); ++row) {
      const double error = std::inner_product(weights.begin(), weights.end(), scaled[row].begin(), -1.0);
      importance[row] = 1 / std::max(std::abs(error), huber_threshold);
    }
  }
  std::ranges::transform(weights, scales, weights.begin(), std::divides{});
  return weights;
}

}  // namespace torus::report
