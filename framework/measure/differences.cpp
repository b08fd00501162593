#include "measure/differences.hpp"

#include <algorithm>

#include "measure/statistics.hpp"

namespace torus::measure {
namespace {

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

std::vector<Placing> rank_by_time(const std::vector<Repeats>& rows) {
  std::vector<Placing> placings;
  std::vector<double> medians;
  for (const Repeats& row : rows) {
    placings.push_back({medians.size(), 1});
    medians.push_back(median(row));
  }
  std::stable_sort(placings.begin(), placings.end(),
                   [&](const Placing& a, const Placing& b) { return medians[a.index] < medians[b.index]; });

  // The data chose which rows meet, so the correction (Bonferroni's) is for all pairs that could have met.
  std::size_t leader = 0;
  for (std::size_t place = 1; place < placings.size(); ++place) {
    const Repeats &ahead = rows[placings[leader].index], &behind = rows[placings[place].index];
    if (judge(ahead, behind, rank_test(ahead, behind) * pairs_among(rows.size())).real) leader = place;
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
