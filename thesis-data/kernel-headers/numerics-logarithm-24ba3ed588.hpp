// Logarithms and powers.


namespace torus::math {
namespace detail {

// (1 + offset) * 2^exponent, with 1 + offset from sqrt(1/2) to sqrt(2).
template <class Real>
struct NearOne {
  Real offset, exponent;
};

template <class Real>
TORUS_INLINE NearOne<Real> near_one(Real positive) {
  using L = Layout<Real>;
  using Bits = typename L::Bits;
  constexpr Bits smallest_normal = Bits{1} << L::fraction_bits;
  const bool subnormal = positive < real_from(smallest_normal);
  const Bits start = bits_of(Real(0.7071067811865476));
  const Bits moved = bits_of(positive * (subnormal ? L::integer_base : 1)) + (bits_of(Real(1)) - start);
  const Real biased = real_from(bits_of(L::integer_base) | moved >> L::fraction_bits);
  constexpr Real zero = L::integer_base + L::bias;
  return {real_from((moved & (smallest_normal - 1)) + start) - 1,
          biased - (subnormal ? zero + L::fraction_bits : zero)};
}

// `usual` if x is positive and finite; otherwise what any logarithm of x is.
template <class Real>
TORUS_INLINE Real log_or_special(Real x, Real usual) {
  const auto infinite = static_cast<Real>(infinity());
  const Real special = x == 0 ? -infinite : x < 0 ? static_cast<Real>(quiet_nan()) : x;
  return x > 0 && x < infinite ? usual : special;
}

// With s = f / (2 + f), log(1 + f) = 2 atanh(s). Writing 2s as f - sf keeps the leading term exact.
template <class Real>
TORUS_INLINE Real positive_log(Real x) {
  using C = Coefficients<Real>;
  const NearOne<Real> parts = near_one(x);
  const Real f = parts.offset, s = f / (2 + f), z = s * s;
  return (parts.exponent * C::ln2_0 + f) - (s * (f - z * C::log_tail(z)) - parts.exponent * C::ln2_1);
}

// The same series to about 66 bits.
TORUS_INLINE Wide<double> wide_log(double x) {
  using C = Coefficients<double>;
  using W = Wide<double>;
  const NearOne<double> parts = near_one(x);
  const W s = W{parts.offset, 0} / ordered_sum(2.0, parts.offset), z = s * s;
  const W from_fifth = C::fifth() + W{z.high * C::wide_log_tail(z.high), 0};
  const W half = s + s * z * (C::third() + z * from_fifth);
  const W sum = W{parts.exponent * C::ln2_0, parts.exponent * C::ln2_1} + W{2 * half.high, 2 * half.low};
  return ordered_sum(sum.high, sum.low);
}

// x^y with C's special cases, from `usual`: |x|^y where x is finite and not 0.
TORUS_INLINE double power_or_special(double x, double y, double usual) {
  const double size = abs(x);
  const bool whole = trunc(y) == y, odd = whole && trunc(0.5 * y) != 0.5 * y;
  if (y == 0 || x == 1 || (x == -1 && whole && !odd)) return 1;
  if (x != x || y != y) return quiet_nan();
  const bool extreme = size == 0 || size == infinity();
  if (x < 0 && !whole && !extreme) return quiet_nan();
  const double result = !extreme ? usual : (size == 0) == (y < 0) ? infinity() : 0;
  return odd ? copysign(result, x) : result;
}

}  // namespace detail

template <class Real>
TORUS_OUTLINE Real log(Real x) {
  return detail::log_or_special(x, detail::positive_log(x));
}

// The next six are so precise before their last rounding that a result which can be exact is.
TORUS_OUTLINE double log2(double x) {
  return detail::log_or_special(x, (detail::wide_log(x) * detail::Coefficients<double>::log2_e()).rounded());
}
TORUS_OUTLINE float log2(float x) {
  return static_cast<float>(log(double{x}) * detail::Coefficients<double>::log2_e().high);
}

TORUS_OUTLINE double log10(double x) {
  return detail::log_or_special(x, (detail::wide_log(x) * detail::Coefficients<double>::log10_e()).rounded());
}
TORUS_OUTLINE float log10(float x) {
  return static_cast<float>(log(double{x}) * detail::Coefficients<double>::log10_e().high);
}

TORUS_OUTLINE double pow(double x, double y) {
  // Any larger y gives 0 or infinity all the same, and would overflow the product.
  const double bounded = abs(y) > 0x1p64 ? copysign(0x1p64, y) : y;
  const detail::Wide<double> power = detail::wide_log(abs(x)) * detail::Wide<double>{bounded, 0};
  const double low = abs(power.high) < 1000 ? power.low : 0;
  return detail::power_or_special(x, y, detail::wide_exp<0, double>({power.high, low}));
}
TORUS_OUTLINE float pow(float x, float y) {
  return static_cast<float>(detail::power_or_special(x, y, exp(y * detail::positive_log(abs(double{x})))));
}

}  // namespace torus::math
