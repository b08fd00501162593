#include "report/least_squares.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace torus::report {
namespace {

constexpr int reweightings = 40, descents = 500;
constexpr double small_error = 0.03;

// Coordinate descent on the normal equations, for rows that should each sum to 1.
void descend(const Matrix& rows, const std::vector<double>& importance, std::vector<double>& weights) {
  const std::size_t count = weights.size();
  Matrix gram(count, std::vector<double>(count));
  std::vector<double> pull(count);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t i = 0; i < count; ++i) {
      pull[i] += importance[row] * rows[row][i];
      for (std::size_t j = 0; j < count; ++j) gram[i][j] += importance[row] * rows[row][i] * rows[row][j];
    }
  }
  for (int descent = 0; descent < descents; ++descent) {
    for (std::size_t i = 0; i < count; ++i) {
      if (gram[i][i] == 0) continue;
      const double reached = std::inner_product(weights.begin(), weights.end(), gram[i].begin(), 0.0);
      weights[i] = std::max(0.0, weights[i] + (pull[i] - reached) / gram[i][i]);
    }
  }
}

}  // namespace

std::vector<double> fit_nonnegative(const Matrix& terms, const std::vector<double>& targets) {
  Matrix relative = terms;
  for (std::size_t row = 0; row < terms.size(); ++row) {
    for (double& term : relative[row]) term /= targets[row];
  }
  std::vector<double> weights(terms.front().size()), importance(terms.size(), 1.0);
  for (int pass = 0; pass < reweightings; ++pass) {
    descend(relative, importance, weights);
    for (std::size_t row = 0; row < terms.size(); ++row) {
      const double error = std::inner_product(weights.begin(), weights.end(), relative[row].begin(), -1.0);
      importance[row] = 1 / std::max(std::abs(error), small_error);
    }
  }
  return weights;
}

}  // namespace torus::report
