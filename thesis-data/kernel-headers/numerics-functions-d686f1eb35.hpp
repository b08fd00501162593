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

}  // namespace torus::math
