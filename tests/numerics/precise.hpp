// MPFR's numbers, as the judge of ours.
#pragma once

#include <mpfr.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace torus::test {

class Precise {
 public:
  explicit Precise(double value = 0, int bits = 100) {
    mpfr_init2(value_, bits);
    mpfr_set_d(value_, value, MPFR_RNDN);
  }
  Precise(const Precise&) = delete;
  Precise& operator=(const Precise&) = delete;
  ~Precise() { mpfr_clear(value_); }

  mpfr_ptr get() { return value_; }
  void add(double term) { mpfr_add_d(value_, value_, term, MPFR_RNDN); }

  template <class Real>
  Real rounded() const {
    return static_cast<Real>(sizeof(Real) == 4 ? mpfr_get_flt(value_, MPFR_RNDN)
                                               : mpfr_get_d(value_, MPFR_RNDN));
  }

  // The exponent of the last place of a Real of this size.
  template <class Real>
  long last_place() const {
    using Limits = std::numeric_limits<Real>;
    const long least = Limits::min_exponent;
    return (mpfr_zero_p(value_) ? least : std::max(mpfr_get_exp(value_), least)) - Limits::digits;
  }

  // How far `other` is from this finite number, in units in the last place.
  template <class Real>
  double ulps_to(Real other) const {
    Precise distance;
    mpfr_sub_d(distance.value_, value_, other, MPFR_RNDN);
    mpfr_div_2si(distance.value_, distance.value_, last_place<Real>(), MPFR_RNDN);
    return std::abs(distance.rounded<double>());
  }

 private:
  mpfr_t value_;
};

}  // namespace torus::test
