// sin, cos and tan.


namespace torus::math {
namespace detail {

// quarters * pi/2 + rest, with |rest| <= pi/4. Only the last two bits of `quarters` count.
template <class Real>
struct Angle {
  typename Layout<Real>::Bits quarters;
  Wide<Real> rest;
};

// Payne and Hanek's reduction, for size >= 1. Of the bits of 2/pi, the earlier ones only add whole turns and
// the later ones too little, so 192 of them are multiplied by the significand.
TORUS_OUTLINE Angle<double> reduce_large(double size) {
  if (!is_finite(size)) return {0, {quiet_nan(), 0}};
  constexpr u64 hidden_bit = u64{1} << 52;
  const u64 significand = (bits_of(size) & (hidden_bit - 1)) | hidden_bit;
  const int first_bit = static_cast<int>(bits_of(size) >> 52) - 1075 + 62, shift = first_bit % 64;
  u64 window[3];
  for (int k = 0; k < 3; ++k) {
    const int word = first_bit / 64 + k;
    window[k] = two_over_pi_word(word) << shift | two_over_pi_word(word + 1) >> 1 >> (63 - shift);
  }
  const u64 middle = significand * window[1], low = middle + high_product(significand, window[2]);
  const u64 high = significand * window[0] + high_product(significand, window[1]) + (low < middle);

  // The 126 bits after the first two are a signed fraction of a quarter turn, here in eighths of a turn.
  const auto first = static_cast<double>(static_cast<i64>(high << 2) >> 11);
  const auto second = static_cast<double>((high & 0x1ff) << 44 | low >> 20);
  const auto third = static_cast<double>(low & 0xfffff);
  const Wide<double> eighths =
      exact_sum(first * 0x1p-52, second * 0x1p-105) + Wide<double>{third * 0x1p-125, 0};
  return {(high + (u64{1} << 61)) >> 62, eighths * Coefficients<double>::quarter_pi()};
}

// Up to here, the multiples of the pieces of pi/2 are exact.
template <class Real>
TORUS_INLINE bool is_modest_angle(Real size) {
  return size < Real(sizeof(Real) == 8 ? 0x1p20 : 0x1p12);
}

// Cody and Waite's reduction.
template <class Real>
TORUS_INLINE Angle<Real> reduce_modest(Real size) {
  using C = Coefficients<Real>;
  using L = Layout<Real>;
  const Real shifted = size * C::two_over_pi().high + L::integer_base, back = L::integer_base - shifted;
  const Wide<Real> coarse = ordered_sum(add_exact_product(back, C::half_pi_0, size), back, C::half_pi_1);
  const Wide<Real> fine = ordered_sum(coarse.high, back, C::half_pi_2);
  return {bits_of(shifted), ordered_sum(fine.high, (coarse.low + fine.low) + back * C::half_pi_3)};
}

template <class Real>
TORUS_INLINE Angle<Real> reduce(Real size) {
  if (is_modest_angle(size)) return reduce_modest(size);
  const Angle<double> large = reduce_large(size);
  const auto high = static_cast<Real>(large.rest.high);
  return {static_cast<typename Layout<Real>::Bits>(large.quarters),
          {high, static_cast<Real>((large.rest.high - high) + large.rest.low)}};
}

template <class Real>
TORUS_INLINE Wide<Real> small_sin(Wide<Real> x) {
  const Real z = x.high * x.high;
  return {x.high, x.low + x.high * z * Coefficients<Real>::sin_tail(z)};
}

template <class Real>
TORUS_INLINE Wide<Real> small_cos(Wide<Real> x) {
  const Real z = x.high * x.high;
  const Wide<Real> head = ordered_sum(Real(1), Real(-0.5), z);  // exact, or too small to count
  return {head.high, head.low + (z * z * Coefficients<Real>::cos_tail(z) - x.high * x.low)};
}

template <class Real>
TORUS_INLINE Real sin_of(Angle<Real> angle) {
  const Real sine = small_sin(angle.rest).rounded(), cosine = small_cos(angle.rest).rounded();
  const Real unsigned_result = (angle.quarters & 1) != 0 ? cosine : sine;
  return real_from(bits_of(unsigned_result) ^ angle.quarters >> 1 << (Layout<Real>::bits - 1));
}

template <class Real>
TORUS_INLINE Real cos_of(Angle<Real> angle) {
  return sin_of<Real>({angle.quarters + 1, angle.rest});
}

}  // namespace detail

template <class Real>
TORUS_OUTLINE Real sin(Real x) {
  return detail::sin_of(detail::reduce(abs(x))) * copysign(Real(1), x);
}

template <class Real>
TORUS_OUTLINE Real cos(Real x) {
  return detail::cos_of(detail::reduce(abs(x)));
}

TORUS_OUTLINE double tan(double x) {
  using namespace detail;
  const Angle<double> angle = reduce(abs(x));
  const Wide<double> s = small_sin(angle.rest), c = small_cos(angle.rest);
  const Wide<double> sine = ordered_sum(s.high, s.low), cosine = ordered_sum(c.high, c.low);
  const bool turned = (angle.quarters & 1) != 0;
  return ((turned ? -cosine : sine) / (turned ? sine : cosine)).rounded() * copysign(1.0, x);
}
TORUS_INLINE float tan(float x) { return static_cast<float>(tan(double{x})); }

}  // namespace torus::math
