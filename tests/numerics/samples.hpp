// Test numbers that are the same on every platform, which those of <random>'s distributions are not.
#pragma once

#include <cmath>
#include <limits>
#include <random>

#include "numerics/bits.hpp"

namespace torus::test {

constexpr double inf = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

// Tells the zeros apart, and takes all NaNs for one.
inline bool identical(double a, double b) {
  return math::bits_of(math::canonical(a)) == math::bits_of(math::canonical(b));
}

template <class Real>
class Samples {
 public:
  using Limits = std::numeric_limits<Real>;
  static constexpr int least_exponent = Limits::min_exponent - Limits::digits;
  static constexpr int greatest_exponent = Limits::max_exponent - 1;

  int integer(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1)); }

  Real between(double low, double high) {
    return static_cast<Real>(low + (high - low) * std::ldexp(static_cast<double>(engine_() >> 11), -53));
  }

  // Either sign, any significand, and an exponent from `low` to `high`.
  Real spread(int low = least_exponent, int high = greatest_exponent) {
    const auto significand = static_cast<Real>((engine_() | math::u64{1} << 63) >> (64 - Limits::digits));
    const Real size = std::ldexp(significand, integer(low, high) - Limits::digits + 1);
    return integer(0, 1) == 0 ? size : -size;
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace torus::test
