// Estimates that assume no distribution: timings have long tails, and often more than one mode.
#pragma once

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

}  // namespace torus::measure
