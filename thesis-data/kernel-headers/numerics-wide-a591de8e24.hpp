// What the elementary functions are built from: polynomials, a number's fields, and numbers of twice the
// precision.


namespace torus::math::detail {

// first + z * (second + z * (...))
template <class Real, class... Rest>
TORUS_INLINE Real polynomial(Real z, Real first, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return first;
  } else {
    return first + z * polynomial(z, rest...);
  }
}

template <class Real>
struct Layout {
  using Bits = decltype(bits_of(Real()));
  static constexpr int bits = 8 * sizeof(Real), fraction_bits = bits == 64 ? 52 : 23;
  static constexpr int bias = bits == 64 ? 1023 : 127;
  // From here to twice this, a number's low bits hold its distance from here. Adding it rounds to an integer
  // and converts to one, and unlike a cast it vectorises on every processor.
  static constexpr Real integer_base = static_cast<Real>(Bits{1} << fraction_bits);
};

TORUS_INLINE double real_from(u64 bits) { return double_from(bits); }
TORUS_INLINE float real_from(u32 bits) { return float_from(bits); }

// The unevaluated sum of two numbers.
template <class Real>
struct Wide {
  Real high, low;

  TORUS_INLINE Real rounded() const { return high + low; }
};

// Exact if `a` is a multiple of b's last place, as it is when |a| >= |b|.
template <class Real>
TORUS_INLINE Wide<Real> ordered_sum(Real a, Real b) {
  const Real sum = a + b;
  return {sum, (a - sum) + b};
}

// ordered_sum(a, b * c), where the product is exact.
template <class Real>
TORUS_INLINE Wide<Real> ordered_sum(Real a, Real b, Real c) {
  const Real sum = add_exact_product(b, c, a);
  return {sum, add_exact_product(b, c, a - sum)};
}

TORUS_INLINE Wide<double> exact_sum(double a, double b) {
  const double sum = a + b, from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

TORUS_INLINE Wide<double> exact_product(double a, double b) {
  const double product = a * b;
  return {product, fma(a, b, -product)};
}

// These take numbers whose `low` is within a few last places of `high`.
TORUS_INLINE Wide<double> operator-(Wide<double> a) { return {-a.high, -a.low}; }

TORUS_INLINE Wide<double> operator+(Wide<double> a, Wide<double> b) {
  const Wide<double> sum = exact_sum(a.high, b.high);
  return {sum.high, sum.low + (a.low + b.low)};
}

TORUS_INLINE Wide<double> operator*(Wide<double> a, Wide<double> b) {
  const Wide<double> product = exact_product(a.high, b.high);
  return {product.high, product.low + (a.high * b.low + a.low * b.high)};
}

TORUS_INLINE Wide<double> operator/(Wide<double> a, Wide<double> b) {
  const double first = a.high / b.high;
  return {first, (fma(-first, b.high, a.high) + (a.low - first * b.low)) / b.high};
}

}  // namespace torus::math::detail
