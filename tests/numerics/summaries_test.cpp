#include "numerics/summaries.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "numerics/precise.hpp"
#include "numerics/samples.hpp"
#include "support/catch.hpp"

namespace torus::test {
namespace {

using Terms = std::vector<double>;
constexpr int bits_for_any_sum = 2200;

template <class Total>
Total in_order(std::span<const double> terms) {
  Total total{};
  for (std::size_t node = 0; node < terms.size(); ++node) total.add(terms[node], node);
  return total;
}

// Some branches are empty, as are the totals of threads that have no node.
template <class Total>
Total by_random_tree(std::span<const double> terms, std::mt19937& engine) {
  if (terms.empty() || engine() % terms.size() < 2) return in_order<Total>(terms);
  const std::size_t cut = engine() % (terms.size() + 1);
  auto total = by_random_tree<Total>(terms.first(cut), engine);
  total.merge(by_random_tree<Total>(terms.subspan(cut), engine));
  return total;
}

// The result, which is required to be the same however the terms are ordered and grouped.
template <class Total, class Real>
double summarise(Terms terms) {
  static std::mt19937 engine;
  const double result = in_order<Total>(terms).template result<Real>();
  for (int attempt = 0; attempt < 4; ++attempt) {
    std::shuffle(terms.begin(), terms.end(), engine);
    REQUIRE(identical(by_random_tree<Total>(terms, engine).template result<Real>(), result));
  }
  return result;
}

// Up to 40 terms whose exponents lie from `low` to `high`. Some cancel another, and some have few bits, which
// makes ties both between digits and in the last rounding.
template <class Real>
Terms awkward_terms(Samples<Real>& samples, int low, int high) {
  Terms terms;
  for (int count = samples.integer(1, 20); count > 0; --count) {
    const Real term = samples.spread(low, high), power = std::ldexp(Real(1), samples.integer(low, high));
    switch (samples.integer(0, 5)) {
      case 0: terms.insert(terms.end(), {term, -term}); break;
      case 1: terms.insert(terms.end(), {term, -std::nextafter(term, Real(0))}); break;
      case 2: terms.insert(terms.end(), {std::copysign(power, term), 0}); break;
      case 3:
        terms.push_back(std::copysign(power + (power - std::nextafter(power, Real(0))) * 2, term));
        break;
      default: terms.push_back(term);
    }
  }
  return terms;
}

}  // namespace

TEMPLATE_TEST_CASE("Terms within 2^20 of each other are summed exactly", "[summaries]", float, double) {
  using Source = Samples<TestType>;
  Source samples;
  for (int high = Source::least_exponent; high <= Source::greatest_exponent; ++high) {
    for (const int span : {0, 1, 5, 20, 20, 20}) {
      const Terms terms = awkward_terms(samples, std::max(high - span, Source::least_exponent), high);
      Precise right(0, bits_for_any_sum);
      for (const double term : terms) right.add(term);
      CAPTURE(high, span);
      REQUIRE(identical(summarise<math::ExactSum, TestType>(terms), right.rounded<TestType>()));
    }
  }
}

TEMPLATE_TEST_CASE("Any sum is within half an ulp plus n 2^-70 of the largest term", "[summaries]", float,
                   double) {
  using Source = Samples<TestType>;
  Source samples;
  for (int high = Source::least_exponent; high <= Source::greatest_exponent - 6; ++high) {
    for (const int span : {30, 60, 80, 110, 2100}) {
      const Terms terms = awkward_terms(samples, std::max(high - span, Source::least_exponent), high);
      Precise right(0, bits_for_any_sum);
      double largest = 0;
      for (const double term : terms) right.add(term), largest = std::max(largest, std::abs(term));
      const int slack_exponent = -70 - static_cast<int>(right.last_place<TestType>());
      const double slack = std::ldexp(largest, slack_exponent) * static_cast<double>(terms.size());
      CAPTURE(high, span);
      REQUIRE(right.ulps_to<TestType>(summarise<math::ExactSum, TestType>(terms)) <= 0.5 + slack);
    }
  }
}

TEMPLATE_TEST_CASE("A sum is rounded once, with ties to even", "[summaries]", float, double) {
  const auto sum = summarise<math::ExactSum, TestType>;
  const double ulp = std::numeric_limits<TestType>::epsilon();
  CHECK(sum({1, ulp / 2}) == 1);
  CHECK(sum({1 + ulp, ulp / 2}) == 1 + 2 * ulp);
  CHECK(sum({1, ulp / 2, 0x1p-70}) == 1 + ulp);
  CHECK(sum({-1 - ulp, -ulp / 2, 0x1p-70}) == -1 - ulp);
}

TEMPLATE_TEST_CASE("A sum is finite exactly when its value is", "[summaries]", float, double) {
  const auto sum = summarise<math::ExactSum, TestType>;
  const TestType most = std::numeric_limits<TestType>::max(), ulp = most - std::nextafter(most, TestType(0));
  CHECK(identical(sum({}), 0.0));
  CHECK(sum({most, most, most, -most, -most}) == most);
  CHECK(sum({most, ulp / 4}) == most);
  CHECK(sum({most, ulp / 2}) == inf);
  CHECK(sum({-most, -most}) == -inf);
  CHECK(sum({inf, -most, -most, 1, inf}) == inf);
  CHECK(sum({most, most, -inf}) == -inf);
  CHECK(std::isnan(sum({inf, 1, -inf})));
  CHECK(std::isnan(sum({inf, not_a_number, most})));
}

TEMPLATE_TEST_CASE("A sum stays exact with 2^38 terms", "[summaries]", float, double) {
  Samples<TestType> samples;
  for (int exponent = -60; exponent < 60; ++exponent) {
    // A term just below a power of two can have the largest first digit there is.
    const double full = std::nextafter(std::ldexp(TestType(1), exponent), TestType(0));
    for (const double term : {full, -full, static_cast<double>(samples.spread(exponent, exponent))}) {
      const double last = samples.spread(exponent - 18, exponent);
      auto total = in_order<math::ExactSum>(Terms{term});
      for (int doubling = 0; doubling < 38; ++doubling) total.merge(total);
      total.add(last, 0);
      Precise right(term * 0x1p38, bits_for_any_sum);
      right.add(last);
      REQUIRE(total.template result<TestType>() == right.rounded<TestType>());
    }
  }
}

TEST_CASE("min and max put -0 below +0 and let NaN win", "[summaries]") {
  const auto least = summarise<math::Minimum, double>, greatest = summarise<math::Maximum, double>;
  const Terms rising{-inf, -2, -0x1p-1074, -0.0, 0.0, 0x1p-1074, 3, inf};
  for (auto first = rising.begin(); first != rising.end(); ++first) {
    for (auto last = first; last != rising.end(); ++last) {
      CHECK(identical(least({first, last + 1}), *first));
      CHECK(identical(greatest({first, last + 1}), *last));
    }
  }
  for (const double nan : {not_a_number, -not_a_number}) {
    CHECK(std::isnan(least({-inf, nan, inf})));
    CHECK(std::isnan(greatest({-inf, nan, inf})));
  }
}

TEST_CASE("count counts the nonzero, past 32 bits", "[summaries]") {
  CHECK(summarise<math::Count, double>({0.0, -0.0, 0x1p-1074, -3, not_a_number}) == 3);
  math::Count count{0xffffffff};
  count.add(1, 0);
  CHECK(count.result<float>() == 0x1p32);
}

TEST_CASE("A plain sum is kept in f64 and rounded at the end", "[summaries]") {
  CHECK(summarise<math::PlainSum, float>({0x1p24, 1, 1, 0.5}) == 0x1p24 + 2);
}

TEST_CASE("The hash notices a changed or misplaced value, but not a NaN's sign", "[summaries]") {
  const auto hash = [](const Terms& terms) { return in_order<math::Hash>(terms).word; };
  CHECK(hash({1, 2}) != hash({2, 1}));
  CHECK(hash({1, 2}) != hash({1, std::nextafter(2, 3)}));
  CHECK(hash({0.0, 0.0}) != hash({-0.0, -0.0}));
  CHECK(hash({1, not_a_number}) == hash({1, -not_a_number}));
}

TEST_CASE("The first node that is not finite is found", "[summaries]") {
  CHECK(in_order<math::FirstNonfinite>(Terms{1, 2}).word == 0);
  CHECK(~in_order<math::FirstNonfinite>(Terms{1, 2, -inf, not_a_number}).word == 2);
  CHECK(~in_order<math::FirstNonfinite>(Terms{not_a_number, inf}).word == 0);
}

}  // namespace torus::test
