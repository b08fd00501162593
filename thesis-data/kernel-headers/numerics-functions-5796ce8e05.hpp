// Every function of the language, for float and double. The elementary ones use only operations that IEEE 754
// fixes, so they give the same bits on every processor. They are within 2 ulp over their whole range, and
// treat zeros, infinities and NaN as C does.


namespace torus::math {

// A standard normal number, by Box and Muller's transform. The f32 number is close to the f64 one.
template <class Real>
TORUS_OUTLINE Real normal(RandomBits bits) {
  // Above 0 and finest near it, so that the tails reach 9 deviations in both precisions.
  constexpr Real word_unit = 0x1p-32;
  const Real below_first = (static_cast<Real>(bits.word[1]) + Real(0.5)) * word_unit;
  const Real chance = (static_cast<Real>(bits.word[0]) + below_first) * word_unit;

  // The angle is drawn already reduced. uniform() leaves the last bits of its second word unused.
  const Real eighths = 2 * uniform<Real>({{bits.word[2], bits.word[3]}}) - 1;
  const Real rest = eighths * detail::Coefficients<Real>::quarter_pi().high;
  return sqrt(-2 * detail::positive_log(chance)) * detail::sin_of<Real>({bits.word[3], {rest, 0}});
}

// The two ways of usual.hpp. In sin(x, mirrored), the second is x or -x.
struct GeneralFunctions : GeneralArithmetic {
  template <class Real>
  TORUS_INLINE static Real sin(Real x, Real /*mirrored*/) {
    return math::sin(x);
  }
  template <class Real>
  TORUS_INLINE static Real cos(Real x) {
    return math::cos(x);
  }
  template <class Real>
  TORUS_INLINE static Real exp(Real x) {
    return math::exp(x);
  }
  template <class Real>
  TORUS_INLINE static Real tanh(Real x) {
    return math::tanh(x);
  }
  template <class Real>
  TORUS_INLINE static Real log(Real x) {
    return math::log(x);
  }
};

struct UsualFunctions : UsualArithmetic {
  template <class Real>
  TORUS_INLINE Real sin(Real x, Real mirrored) {
    const auto sign = bits_of(x) & bits_of(Real(-0.0));
    return detail::real_from(bits_of(detail::sin_of(reduce(mirrored))) ^ sign);
  }
  template <class Real>
  TORUS_INLINE Real cos(Real x) {
    return detail::cos_of(reduce(x));
  }
  template <class Real>
  TORUS_INLINE static Real exp(Real x) {
    return detail::inline_exp(x);
  }
  template <class Real>
  TORUS_INLINE static Real tanh(Real x) {
    return detail::inline_tanh(x);
  }
  template <class Real>
  TORUS_INLINE static Real log(Real x) {
    return detail::log_or_special(x, detail::positive_log(x));
  }

 private:
  template <class Real>
  TORUS_INLINE detail::Angle<Real> reduce(Real x) {
    missed |= !detail::is_modest_angle(abs(x));
    return detail::reduce_modest(abs(x));
  }
};

}  // namespace torus::math
