#include "numerics/functions.hpp"

#include <array>
#include <map>
#include <numbers>
#include <vector>

#include "numerics/precise.hpp"
#include "numerics/samples.hpp"
#include "numerics/summaries.hpp"
#include "support/catch.hpp"

namespace torus::test {
namespace {

template <class Real>
using Arguments = std::vector<std::array<Real, 2>>;

template <class Real>
std::vector<Real> special_values() {
  using Limits = std::numeric_limits<Real>;
  const Real last_odd = 2 / Limits::epsilon() - 1;
  std::vector<Real> values{Limits::quiet_NaN()};
  for (const Real v : std::vector<Real>{0, Limits::denorm_min(), Limits::min(), 0.5,
                                        1 - Limits::epsilon() / 2, 1, 1 + Limits::epsilon(), 2, 2.5, 3,
                                        last_odd, last_odd + 1, Limits::max(), Limits::infinity()}) {
    values.insert(values.end(), {v, -v});
  }
  return values;
}

template <class Real>
Arguments<Real> single_arguments() {
  using Limits = std::numeric_limits<Real>;
  Arguments<Real> all;
  for (const Real v : special_values<Real>()) all.push_back({v});
  all.push_back(
      {static_cast<Real>(sizeof(Real) == 8 ? 0x1.6ac5b262ca1ffp849 : 0x1.f37c8ap95)});  // near k pi/2
  Samples<Real> samples;
  const double overflow = Limits::max_exponent * std::numbers::ln2;
  for (int k = 1; k <= 6000; ++k) {
    for (const Real v :
         {samples.spread(), samples.spread(-30, 30), samples.between(-1, 1), samples.between(-4, 4),
          1 + samples.spread(-Limits::digits, -1), samples.between(-1.2 * overflow, overflow),
          samples.between(overflow - 1, overflow + 1), static_cast<Real>(k * std::numbers::pi / 2),
          static_cast<Real>(samples.integer(1, 1 << 20) * std::numbers::pi / 2)}) {
      all.push_back({v});
    }
  }
  return all;
}

template <class Real>
Arguments<Real> argument_pairs() {
  using Limits = std::numeric_limits<Real>;
  Arguments<Real> all;
  for (const Real x : special_values<Real>()) {
    for (const Real y : special_values<Real>()) all.push_back({x, y});
  }
  Samples<Real> samples;
  for (int k = 0; k < 6000; ++k) {
    const Real any = samples.spread(), near_one = 1 + samples.spread(-Limits::digits, -2);
    // The second and third make powers that span the whole range, where the logarithm's error counts most.
    const Real power = samples.between(-1.1, 1) * Limits::max_exponent;
    all.insert(all.end(), {{any, samples.spread()},
                           {std::abs(any), power / math::log2(std::abs(any))},
                           {near_one, power / math::log2(near_one)},
                           {any, any * samples.between(-3, 3)},
                           {samples.between(-4, 4), samples.between(-4, 4)},
                           {samples.between(-20, 20), static_cast<Real>(samples.integer(-40, 40))}});
  }
  return all;
}

template <class Real>
struct Function {
  std::string name;
  Arguments<Real> (*arguments)();
  Real (*ours)(Real, Real);
  int (*judge)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
};

template <class Real, Real (*Ours)(Real), auto Judge>
Function<Real> unary(const char* name) {
  return {name, single_arguments<Real>, [](Real x, Real) { return Ours(x); },
          [](mpfr_ptr out, mpfr_srcptr x, mpfr_srcptr, mpfr_rnd_t mode) { return Judge(out, x, mode); }};
}

template <class Real>
std::vector<Function<Real>> all_functions() {
  return {unary<Real, math::exp, mpfr_exp>("exp"),
          unary<Real, math::log, mpfr_log>("log"),
          unary<Real, math::log2, mpfr_log2>("log2"),
          unary<Real, math::log10, mpfr_log10>("log10"),
          unary<Real, math::sin, mpfr_sin>("sin"),
          unary<Real, math::cos, mpfr_cos>("cos"),
          unary<Real, math::tan, mpfr_tan>("tan"),
          unary<Real, math::asin, mpfr_asin>("asin"),
          unary<Real, math::acos, mpfr_acos>("acos"),
          unary<Real, math::atan, mpfr_atan>("atan"),
          unary<Real, math::sinh, mpfr_sinh>("sinh"),
          unary<Real, math::cosh, mpfr_cosh>("cosh"),
          unary<Real, math::tanh, mpfr_tanh>("tanh"),
          {"atan2", argument_pairs<Real>, math::atan2, mpfr_atan2},
          {"pow", argument_pairs<Real>, math::pow, mpfr_pow},
          {"hypot", argument_pairs<Real>, math::hypot, mpfr_hypot}};
}

// In ulp. A result that can be exact, or that is not finite, has to be the very same.
template <class Real>
double function_error(const Function<Real>& function, Real x, Real y) {
  Precise right;
  const bool inexact = function.judge(right.get(), Precise(x).get(), Precise(y).get(), MPFR_RNDN) != 0;
  const Real ours = function.ours(x, y), nearest = right.rounded<Real>();
  if (!std::isfinite(nearest) || (!inexact && right.ulps_to(nearest) == 0)) {
    return identical(ours, nearest) ? 0 : inf;
  }
  return std::isnan(ours) || std::signbit(ours) != std::signbit(nearest) ? inf : right.ulps_to(ours);
}

template <class Real>
math::u64 hash_of_results(const Function<Real>& function) {
  math::Hash hash{};
  math::u64 index = 0;
  for (const auto [x, y] : function.arguments()) hash.add(function.ours(x, y), index++);
  return hash.word;
}

}  // namespace

TEMPLATE_TEST_CASE("Functions are within 2 ulp and keep C's special cases", "[functions]", float, double) {
  for (const auto& function : all_functions<TestType>()) {
    double worst = 0;
    std::array<TestType, 2> at{};
    for (const auto [x, y] : function.arguments()) {
      const double error = function_error(function, x, y);
      if (error > worst) worst = error, at = {x, y};
    }
    INFO(function.name << " at " << std::hexfloat << at[0] << ", " << at[1]);
    CHECK(worst < 2);
  }
}

TEMPLATE_TEST_CASE("Powers and logarithms are exact where they can be", "[functions]", float, double) {
  using Real = TestType;
  for (int k = Samples<Real>::least_exponent; k <= Samples<Real>::greatest_exponent; ++k) {
    const Real power = std::ldexp(Real(1), k);
    REQUIRE(math::pow(Real(2), Real(k)) == power);
    REQUIRE(math::log2(power) == k);
  }
  const Real last_whole = 2 / std::numeric_limits<Real>::epsilon();
  for (int base = -300; base <= 300; ++base) {
    Real power = base;
    for (int k = 1; k < 60 && std::abs(power) < last_whole; ++k, power *= base) {
      REQUIRE(math::pow(Real(base), Real(k)) == power);
      if (base == 10) REQUIRE(math::log10(power) == k);
    }
    REQUIRE(math::pow(Real(base * base), Real(0.5)) == std::abs(base));
  }
}

TEMPLATE_TEST_CASE("hypot is exact on Pythagorean triples", "[functions]", float, double) {
  using Real = TestType;
  Samples<Real> samples;
  const int largest = 1 << (std::numeric_limits<Real>::digits / 2 - 1);
  for (int k = 0; k < 2000; ++k) {
    const Real m = samples.integer(1, largest), n = samples.integer(1, largest);
    REQUIRE(math::hypot(m * m - n * n, 2 * m * n) == m * m + n * n);
  }
}

// Stored digests and checkpoints depend on these bits, so even a more accurate result is a breaking change.
TEST_CASE("The functions' bits have not changed", "[functions]") {
  const std::map<std::string, std::array<math::u64, 2>> pinned{
      {"exp", {0x2398effa78c6115d, 0x08ac919a775e117c}},  {"log", {0xf457300c69d9539e, 0x49f8fab936a3636a}},
      {"log2", {0x0d90930f9372adc4, 0x775d9d44caa3b711}}, {"log10", {0x972d57187dd9e1e4, 0xd66f9e1930dab946}},
      {"sin", {0x5ce505dd2be01447, 0xa2fde84404e60413}},  {"cos", {0x8eb2d0c400c9d7af, 0xaa920733c2e47654}},
      {"tan", {0x222b42be8c5889ba, 0xcbabee1b9049937d}},  {"asin", {0x8e3b7b341af21913, 0x9782e6c4b1112c1c}},
      {"acos", {0x15a96c421cd31eeb, 0xcb2ccd9b8e752c6e}}, {"atan", {0x5be4bea3aa18d3af, 0x3266f4c3ba16536e}},
      {"sinh", {0xfd8e8ebd6e8675ad, 0x13a871b8acb7c8df}}, {"cosh", {0x6e463fa9bd81c64a, 0x4e45909751fc88f9}},
      {"tanh", {0xd3adff8e7742426a, 0x49aff79a8d75190c}}, {"atan2", {0x80204b00827aeec2, 0x8c88d79eb557fb36}},
      {"pow", {0xfae463c5cea60735, 0x141b1ce6fbf4af31}},  {"hypot", {0xc32bd17925e27fcc, 0xd8590ab882a0cbd1}},
  };
  for (const auto& function : all_functions<float>()) {
    INFO(function.name);
    CHECK(hash_of_results(function) == pinned.at(function.name)[0]);
  }
  for (const auto& function : all_functions<double>()) {
    INFO(function.name);
    CHECK(hash_of_results(function) == pinned.at(function.name)[1]);
  }
}

}  // namespace torus::test
