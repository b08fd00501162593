// exp and the hyperbolic functions.


namespace torus::math {
namespace detail {

// e^(x.high + x.low) / 2^Halvings, for a tiny x.low.
template <int Halvings = 0, class Real>
TORUS_INLINE Real wide_exp(Wide<Real> x) {
  using C = Coefficients<Real>;
  using L = Layout<Real>;
  constexpr Real limit = L::bits == 64 ? 750 : 110;  // beyond it the result is 0 or infinite
  const Real bounded = abs(x.high) > limit ? copysign(limit, x.high) : x.high;

  // x = k ln 2 + r, and the low bits of `shifted` are the sum of two biased exponents that make 2^k.
  constexpr Real base = L::integer_base + 2 * L::bias;
  const Real shifted = bounded * C::log2_e().high + base, k = shifted - base;
  const Real r_high = add_exact_product(-k, C::ln2_0, bounded), r_low = x.low - k * C::ln2_1,
             r = r_high + r_low;
  const Wide<Real> head = ordered_sum(Real(1), r_high);
  const Real near_one = head.high + ((head.low + r_low) + r * r * C::exp_tail(r));

  // In two steps, since 2^k itself may be out of range where the result is not.
  const auto both = bits_of(shifted) - Halvings, first = both >> 1;
  return near_one * real_from(first << L::fraction_bits) * real_from((both - first) << L::fraction_bits);
}

template <class Real>
TORUS_INLINE Real inline_exp(Real x) {
  return wide_exp(Wide<Real>{x, Real(-0.0)});  // adding -0 costs nothing, unlike +0
}

template <class Real>
TORUS_INLINE Real inline_tanh(Real x) {
  const Real size = abs(x), z = x * x;
  const Real near_zero = size + size * z * Coefficients<Real>::tanh_tail(z);
  const Real near_one = 1 - 2 / (inline_exp(2 * size) + 1);
  return copysign(size < Real(0.625) ? near_zero : near_one, x);
}

}  // namespace detail

template <class Real>
TORUS_OUTLINE Real exp(Real x) {
  return detail::inline_exp(x);
}

TORUS_OUTLINE double sinh(double x) {
  const double size = abs(x), z = x * x, half = detail::wide_exp<1, double>({size, -0.0});
  const double near_zero = size + size * z * detail::Coefficients<double>::sinh_tail(z);
  return copysign(size < 1 ? near_zero : half - 0.25 / half, x);
}
TORUS_INLINE float sinh(float x) { return static_cast<float>(sinh(double{x})); }

template <class Real>
TORUS_OUTLINE Real cosh(Real x) {
  const Real half = detail::wide_exp<1, Real>({abs(x), Real(-0.0)});
  return half + Real(0.25) / half;
}

template <class Real>
TORUS_OUTLINE Real tanh(Real x) {
  return detail::inline_tanh(x);
}

}  // namespace torus::math
