#include <cmath>
#include <numeric>
#include <random>

#include "measure/statistics/repeats.hpp"
#include "support/catch.hpp"

using namespace torus::measure;

namespace {

std::vector<double> counting(int count, double first = 1) {
  std::vector<double> values(count);
  std::iota(values.begin(), values.end(), first);
  return values;
}

// As processes are: skewed, and in one of two modes. The median is 1000 * factor.
struct NoisyProcesses {
  std::mt19937_64 random{7};

  double next(double factor = 1) {
    const double jitter = std::exponential_distribution<>(1)(random);
    return factor * (random() % 2 == 0 ? 1000 - 20 * jitter : 1000 + 90 * jitter);
  }

  // Stops by the real rule, which looks at the data.
  Repeats measure(const Method& method, double factor = 1) {
    Tally tally{.least = least_repeats_for(method, 2)};
    for (; !reason_to_stop(method, tally); ++tally.attempts) tally.times.push_back(next(factor));
    return tally.times;
  }
};

}  // namespace

TEST_CASE("the median's interval takes the order statistics that the binomial distribution gives") {
  // Of n values, the kth from each end hold the median with probability 1 - 2 P(Binomial(n, 1/2) < k).
  const auto [count, low, confidence] = GENERATE(table<int, double, double>({{3, 1, 0.75},
                                                                             {6, 1, 1 - 2.0 / 64},
                                                                             {9, 2, 1 - 20.0 / 512},
                                                                             {20, 6, 1 - 43400.0 / 1048576},
                                                                             {100, 40, 0.9648}}));
  const Estimate estimate = estimate_median(counting(count));
  CHECK(estimate.median == (count + 1) / 2.0);
  CHECK(estimate.low == low);
  CHECK(estimate.high == count + 1 - low);
  CHECK(estimate.confidence == Approx(confidence).margin(1e-4));
}

TEST_CASE("one value has no confidence, and none has no median") {
  CHECK(estimate_median({5}).confidence == 0);
  CHECK_THROWS(median({}));
}

TEST_CASE("the interval holds the true median 95% of the time, also when stopping on precision") {
  const Method method = GENERATE(Method{.repeats = 6}, Method{.repeats = 17}, Method{.precision = 0.02},
                                 Method{.precision = 0.03}, Method{.precision = 0.05});
  NoisyProcesses processes;
  constexpr int trials = 10000;
  int held = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const Estimate estimate = estimate_median(processes.measure(method));
    held += estimate.low <= 1000 && 1000 <= estimate.high ? 1 : 0;
  }
  CHECK(held >= 0.945 * trials);
  CHECK(held < trials);
}

TEST_CASE("a disturbed run does not tilt the line") {
  const measure::Line line = fit_line({100, 100, 200, 200, 400, 400}, {5300, 5300, 5600, 5600, 6200, 90000});
  CHECK(line.slope == Approx(3));
  CHECK(line.intercept == Approx(5000));
  CHECK(fit_line({2}, {10}).slope == 5);
}

TEST_CASE("the rank test counts orderings") {
  CHECK(rank_test(counting(3), counting(3, 10)) == Approx(2.0 / 20));
  CHECK(rank_test(counting(8, 10), counting(8)) == Approx(2.0 / 12870));
  // Of the 35 orderings of 3 and 4 values, 1 + 1 + 2 have at most two pairs inverted.
  CHECK(rank_test({1, 2, 5.5}, {3, 4, 6, 7}) == Approx(2 * 4.0 / 35));
  CHECK(rank_test({4, 4, 4, 4, 4}, {4, 4, 4, 4, 4}) == 1);
  // Too many to count: 231 of 650 pairs are inverted, which is 1.762 standard deviations from half.
  CHECK(rank_test(counting(25), counting(26, 4.5)) == Approx(0.078).margin(0.001));
}

TEST_CASE("Holm's correction") {
  const std::vector<double> corrected = correct_for_multiple_tests({0.04, 0.01, 0.03, 0.5});
  const std::vector<double> expected{0.09, 0.04, 0.09, 0.5};
  for (std::size_t i = 0; i < expected.size(); ++i) CHECK(corrected[i] == Approx(expected[i]));
}

TEST_CASE("a configuration is seldom called different from itself, and always from one twice as slow") {
  const Method method = GENERATE(Method{.repeats = 3}, Method{.repeats = 4}, Method{.repeats = 6}, Method{});
  NoisyProcesses processes;
  int alarms = 0, found = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    alarms += find_differences({{processes.measure(method), processes.measure(method)}})[0].real ? 1 : 0;
    found += find_differences({{processes.measure(method), processes.measure(method, 2)}})[0].real ? 1 : 0;
  }
  CHECK(alarms <= 50);
  CHECK(found == (method.repeats == 3 ? 0 : 1000));
}

TEST_CASE("the repeats that a verdict asks for are enough, and one fewer is not") {
  const int count = GENERATE(2, 3, 5, 9, 44, 200);
  const auto rows_of = [&](int repeats) {
    std::vector<Repeats> rows(count);
    for (int row = 0; row < count; ++row) rows[row].assign(repeats, std::pow(2.0, row));
    return rows;
  };
  const int to_rank = rank_by_time(rows_of(3)).back().repeats_needed;
  CHECK(rank_by_time(rows_of(to_rank)).back().rank == count);
  CHECK(rank_by_time(rows_of(to_rank - 1)).back().rank == 1);

  const auto compared = [&](int repeats) {
    const std::vector<Repeats> rows = rows_of(repeats);
    return find_differences(std::vector(count, std::pair{rows[0], rows[1]})).back();
  };
  const int to_compare = compared(3).repeats_needed;
  CHECK(compared(to_compare).real);
  CHECK_FALSE(compared(to_compare - 1).real);
}

TEST_CASE("a test that no gap could pass says how many repeats it needs") {
  const auto first_of_thirty = [](int repeats, double slower_from) {
    return find_differences(
        std::vector(30, std::pair{counting(repeats, 100), counting(repeats, slower_from)}))[0];
  };
  CHECK(first_of_thirty(6, 1800).repeats_needed == 7);
  CHECK(first_of_thirty(7, 1800).real);
  CHECK(first_of_thirty(7, 100).repeats_needed == 0);
  // Three repeats can be told from twenty, but not from three.
  CHECK(rank_by_time({counting(3), counting(20, 100)})[0].repeats_needed == 0);
  CHECK(rank_by_time({counting(3), counting(3, 100)})[0].repeats_needed == 4);
}

TEST_CASE("twenty equal rows seldom get more than one rank") {
  NoisyProcesses processes;
  int alarms = 0;
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<Repeats> rows(20);
    for (Repeats& row : rows) row = processes.measure({.repeats = repeats_to_rank(rows.size())});
    alarms += rank_by_time(rows).back().rank > 1 ? 1 : 0;
  }
  CHECK(alarms <= 10);
}

TEST_CASE("ranks part only at real gaps") {
  const auto placings =
      rank_by_time({counting(8, 2000), counting(8, 1003), counting(8, 1000), counting(8, 1010)});
  std::vector<std::pair<std::size_t, int>> order;
  order.reserve(placings.size());
  for (const Placing& placing : placings) order.emplace_back(placing.index, placing.rank);
  // The third is certainly slower than the first, but by only 1%.
  CHECK(order == std::vector<std::pair<std::size_t, int>>{{2, 1}, {1, 1}, {3, 1}, {0, 4}});
}

TEST_CASE("repeats stop for precision or time, but never before there is an interval") {
  const Repeats steady(8, 100.0), scattered = counting(8);
  CHECK(reason_to_stop({}, {steady, 8, 8}) == StopReason::precision);
  CHECK_FALSE(reason_to_stop({}, {steady, 8, 9}));
  CHECK_FALSE(reason_to_stop({}, {scattered, 8, 8}));
  CHECK(reason_to_stop({}, {scattered, 8, 8, true}) == StopReason::time);
  CHECK_FALSE(reason_to_stop({}, {counting(5), 5, 8, true}));
  CHECK(reason_to_stop({}, {{}, 25, 8}) == StopReason::gave_up);
}

TEST_CASE("throttled runs are left out of the fit") {
  const TimedRuns fair{{100, 2e-4, 1980}, {200, 3e-4, 1975}, {400, 5e-4, 1980}};
  const RunsByRepeat runs{{1, fair},
                          {2, {{100, 2e-4, 1980}, {200, 3e-4, 1980}, {400, 9e-4, 1100}}},
                          {3, {{100, 2e-4, 1980}, {200, 6e-4, 1000}, {400, 9e-4, 1100}}}};
  const Repeats times = times_of(runs);
  REQUIRE(times.size() == 2);
  CHECK(times[1] == Approx(1000));
  CHECK(launch_time_of(runs) == Approx(1e5));
}
