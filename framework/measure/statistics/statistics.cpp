#include "measure/statistics/statistics.hpp"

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

double pairs_among(std::size_t rows) {
  return static_cast<double>(rows) * (static_cast<double>(rows) - 1) / 2;
}

// Whether the widest of gaps would pass the rank test, were it one of so many.
bool has_power(std::size_t first_count, std::size_t second_count, double tests) {
  return rank_test(Repeats(first_count, 1.0), Repeats(second_count, 2.0)) * tests <= false_alarm_rate;
}

int repeats_for_power(double tests) {
  int count = 1;
  while (!has_power(count, count, tests)) ++count;
  return count;
}

Difference judge(const Repeats& first_times, const Repeats& second_times, double p_value) {
  const Estimate first = estimate_median(first_times), second = estimate_median(second_times);
  const double ratio = second.median / first.median;
  const bool apart = first.high < second.low || second.high < first.low;
  const bool wide = std::max(ratio, 1 / ratio) > 1 + smallest_real_gap;
  return {ratio, p_value, p_value <= false_alarm_rate && apart && wide};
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
  std::ranges::sort(order, {}, [&](std::size_t test) { return p_values[test]; });

  std::vector<double> corrected(p_values.size());
  auto remaining = static_cast<double>(p_values.size());
  double so_far = 0;
  for (const std::size_t test : order) {
    so_far = std::max(so_far, std::min(1.0, p_values[test] * remaining--));
    corrected[test] = so_far;
  }
  return corrected;
}

std::vector<Difference> find_differences(const std::vector<std::pair<Repeats, Repeats>>& pairs) {
  std::vector<double> p_values;
  p_values.reserve(pairs.size());
  for (const auto& [first, second] : pairs) p_values.push_back(rank_test(first, second));
  p_values = correct_for_multiple_tests(p_values);

  std::vector<Difference> differences;
  const auto tests = static_cast<double>(pairs.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const auto& [first, second] = pairs[i];
    Difference& difference = differences.emplace_back(judge(first, second, p_values[i]));
    if (p_values[i] > false_alarm_rate && !has_power(first.size(), second.size(), tests))
      difference.repeats_needed = repeats_for_power(tests);
  }
  return differences;
}

Difference difference_in_ranking(const Repeats& first, const Repeats& second, std::size_t rows) {
  const double tests = pairs_among(rows);
  Difference difference = judge(first, second, std::min(1.0, rank_test(first, second) * tests));
  if (!has_power(first.size(), second.size(), tests)) difference.repeats_needed = repeats_for_power(tests);
  return difference;
}

std::vector<Placing> rank_by_time(const std::vector<Repeats>& rows) {
  std::vector<Placing> placings;
  std::vector<double> medians;
  for (const Repeats& row : rows) {
    placings.push_back({medians.size(), 1});
    medians.push_back(median(row));
  }
  std::ranges::stable_sort(placings, {}, [&](const Placing& placing) { return medians[placing.index]; });

  std::size_t leader = 0;
  for (std::size_t place = 1; place < placings.size(); ++place) {
    const Repeats &ahead = rows[placings[leader].index], &behind = rows[placings[place].index];
    if (difference_in_ranking(ahead, behind, rows.size()).real) leader = place;
    placings[place].rank = static_cast<int>(leader) + 1;
  }
  const int needed = repeats_to_rank(rows.size());
  for (Placing& placing : placings) {
    const Repeats& own = rows[placing.index];
    const auto too_few = [&](const Repeats& other) {
      return &other != &own && !has_power(own.size(), other.size(), pairs_among(rows.size()));
    };
    if (std::ssize(own) < needed && std::any_of(rows.begin(), rows.end(), too_few))
      placing.repeats_needed = needed;
  }
  return placings;
}

int repeats_to_rank(std::size_t rows) { return repeats_for_power(pairs_among(rows)); }

}  // namespace torus::measure
