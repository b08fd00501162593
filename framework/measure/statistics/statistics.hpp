// Estimates and tests that assume no distribution: timings have long tails, and often more than one mode.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace torus::measure {

constexpr double false_alarm_rate = 0.05;

// The fewest values whose range holds their population's median with 95% confidence.
constexpr int fewest_for_interval = 6;

double median(std::vector<double> values);

struct Estimate {
  double median = 0, low = 0, high = 0;
  double confidence = 0;  // that [low, high] holds the true median; under 0.95 only for too few values
  int count = 0;

  double relative_half_width() const { return (high - low) / 2 / median; }
};

// The median, between the closest pair of order statistics that holds it with 95% confidence.
Estimate estimate_median(std::vector<double> values, double miss_rate = false_alarm_rate);

struct Line {
  double slope = 0, intercept = 0;
};

// Theil and Sen's line: the median of the slopes between all pairs, so that a disturbed run cannot tilt it.
// Where all x are the same, the line goes through the origin.
Line fit_line(const std::vector<double>& x, const std::vector<double>& y);

// The two-sided p-value of Mann and Whitney's test that both samples come from one distribution.
double rank_test(const std::vector<double>& first, const std::vector<double>& second);

// Holm's correction: rejecting those that stay under a rate keeps the chance of any false alarm under it.
std::vector<double> correct_for_multiple_tests(const std::vector<double>& p_values);

using Repeats = std::vector<double>;  // a time from each process

// Repeats made in one sitting share the room's temperature and the machine's load, so they cannot vouch for
// a gap smaller than this.
constexpr double smallest_real_gap = 0.02;

struct Difference {
  double ratio = 1;        // the second median over the first
  double p_value = 1;      // corrected for all the comparisons made together
  bool real = false;       // the p-value is under 5%, the intervals are apart, and the gap is not too small
  int repeats_needed = 0;  // on each side, if with these repeats no gap could have been real; else 0
};

// The chance that any pair of equal configurations among these is called different is at most 5%.
std::vector<Difference> find_differences(const std::vector<std::pair<Repeats, Repeats>>& pairs);

// For any two rows of a ranking of so many. The data may have chosen which two meet, so the correction
// (Bonferroni's) is for all pairs that could have met.
Difference difference_in_ranking(const Repeats& first, const Repeats& second, std::size_t rows);

struct Placing {
  std::size_t index = 0;
  int rank = 1;  // a new rank starts at a row that is really slower than the first row of the rank before
  int repeats_needed = 0;  // if it has too few to be told from some other row by any gap; else 0
};

// Fastest first.
std::vector<Placing> rank_by_time(const std::vector<Repeats>& rows);

// With fewer repeats than this, no gap however wide could be called real in a ranking of so many rows.
int repeats_to_rank(std::size_t rows);

}  // namespace torus::measure
