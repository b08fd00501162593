#include "measure/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>

#include "core/fail.hpp"

namespace torus::measure {
namespace {

// Beyond this many pairs, the exact counts outgrow a double's integers and the normal curve is as good.
constexpr std::size_t most_exact_pairs = 625;

double chance_of_heads(int heads, int tosses) {
  return std::exp(std::lgamma(tosses + 1) - std::lgamma(heads + 1) - std::lgamma(tosses - heads + 1) -
                  tosses * std::log(2.0));
}

// The share of all orderings of m and n values in which at most `most` pairs are inverted. The counts are the
// coefficients of the Gaussian binomial, the product over i of (1 - q^(n+i)) / (1 - q^i).
double share_of_orderings(std::size_t m, std::size_t n, std::size_t most) {
  std::vector<double> ways(most + 1);
  ways[0] = 1;
  double all = 1;
  for (std::size_t i = 1; i <= m; ++i) {
    for (std::size_t u = most; u >= n + i; --u) ways[u] -= ways[u - n - i];
    for (std::size_t u = i; u <= most; ++u) ways[u] += ways[u - i];
    all = all * static_cast<double>(n + i) / static_cast<double>(i);
  }
  return std::accumulate(ways.begin(), ways.end(), 0.0) / all;
}

}  // namespace

double median(std::vector<double> values) { return estimate_median(std::move(values)).median; }

Estimate estimate_median(std::vector<double> values, double miss_rate) {
  if (values.empty()) fail("there is no value to take a median of");
  std::sort(values.begin(), values.end());
  const int count = static_cast<int>(values.size());

  // Each value falls below the true median like a fair coin, whatever the distribution.
  int outside = 0;
  double missing = 2 * chance_of_heads(0, count);
  while (missing + 2 * chance_of_heads(outside + 1, count) <= miss_rate) {
    missing += 2 * chance_of_heads(++outside, count);
  }
  return {.median = (values[(count - 1) / 2] + values[count / 2]) / 2,
          .low = values[outside],
          .high = values[count - 1 - outside],
          .confidence = std::max(0.0, 1 - missing),
          .count = count};
}

Line fit_line(const std::vector<double>& x, const std::vector<double>& y) {
  std::vector<double> slopes;
  for (std::size_t i = 0; i < x.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (x[i] != x[j]) slopes.push_back((y[i] - y[j]) / (x[i] - x[j]));
    }
  }
  if (slopes.empty()) return {median(y) / median(x), 0};

  const double slope = median(slopes);
  std::vector<double> intercepts;
  for (std::size_t i = 0; i < x.size(); ++i) intercepts.push_back(y[i] - slope * x[i]);
  return {slope, median(intercepts)};
}

double rank_test(const std::vector<double>& first, const std::vector<double>& second) {
  // A tie counts against a difference in either direction.
  std::size_t at_most = 0, at_least = 0;
  for (const double a : first) {
    for (const double b : second) {
      at_most += a <= b ? 1 : 0;
      at_least += a >= b ? 1 : 0;
    }
  }
  const std::size_t m = first.size(), n = second.size(), inverted = std::min(at_most, at_least);
  if (m * n <= most_exact_pairs) return std::min(1.0, 2 * share_of_orderings(m, n, inverted));

  const auto pairs = static_cast<double>(m * n);
  const double deviation = std::sqrt(pairs * static_cast<double>(m + n + 1) / 12);
  const double z = (pairs / 2 - static_cast<double>(inverted) - 0.5) / deviation;
  return std::min(1.0, std::erfc(z / std::sqrt(2.0)));
}

std::vector<double> correct_for_multiple_tests(const std::vector<double>& p_values) {
  std::vector<std::size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](auto a, auto b) { return p_values[a] < p_values[b]; });

  std::vector<double> corrected(p_values.size());
  auto remaining = static_cast<double>(p_values.size());
  double so_far = 0;
  for (const std::size_t test : order) {
    so_far = std::max(so_far, std::min(1.0, p_values[test] * remaining--));
    corrected[test] = so_far;
  }
  return corrected;
}

}  // namespace torus::measure
