// The operations whose results IEEE 754 fixes, and the edge cases that it leaves open.


// The name of a C library function that is exact or correctly rounded on every platform.
#ifdef __CUDACC__
#define TORUS_LIBM(name) ::name
#else
#define TORUS_LIBM(name) __builtin_##name
#endif

namespace torus::math {

TORUS_INLINE double abs(double v) { return TORUS_LIBM(fabs)(v); }
TORUS_INLINE float abs(float v) { return TORUS_LIBM(fabsf)(v); }
TORUS_INLINE double floor(double v) { return TORUS_LIBM(floor)(v); }
TORUS_INLINE float floor(float v) { return TORUS_LIBM(floorf)(v); }
TORUS_INLINE double ceil(double v) { return TORUS_LIBM(ceil)(v); }
TORUS_INLINE float ceil(float v) { return TORUS_LIBM(ceilf)(v); }
TORUS_INLINE double trunc(double v) { return TORUS_LIBM(trunc)(v); }
TORUS_INLINE float trunc(float v) { return TORUS_LIBM(truncf)(v); }
TORUS_INLINE double sqrt(double v) { return TORUS_LIBM(sqrt)(v); }
TORUS_INLINE float sqrt(float v) { return TORUS_LIBM(sqrtf)(v); }
TORUS_INLINE double fma(double a, double b, double c) { return TORUS_LIBM(fma)(a, b, c); }
TORUS_INLINE float fma(float a, float b, float c) { return TORUS_LIBM(fmaf)(a, b, c); }
TORUS_INLINE double fmod(double a, double b) { return TORUS_LIBM(fmod)(a, b); }
TORUS_INLINE float fmod(float a, float b) { return TORUS_LIBM(fmodf)(a, b); }
TORUS_INLINE double copysign(double v, double from) { return TORUS_LIBM(copysign)(v, from); }
TORUS_INLINE float copysign(float v, float from) { return TORUS_LIBM(copysignf)(v, from); }

// For --math native alone: a GPU finds 1/sqrt(b) in less time than either a root or a quotient.
template <class Real>
TORUS_INLINE Real divide_by_sqrt(Real a, Real b) {
#ifdef __CUDACC__
  return a * ::rsqrt(b);
#else
  return a / sqrt(b);
#endif
}

// The language's round(): halves go away from zero, as in C.
template <class Real>
TORUS_INLINE Real nearest(Real v) {
  const Real whole = trunc(v);
  return abs(v - whole) >= Real(0.5) ? whole + copysign(Real(1), v) : whole;
}

template <class Real>
TORUS_INLINE Real frac(Real v) {
  return v - floor(v);
}

// Zeros and NaN stay as they are.
template <class Real>
TORUS_INLINE Real sign(Real v) {
  return v > 0 ? Real(1) : v < 0 ? Real(-1) : v;
}

// NaN wins, and -0 is below +0.
template <class Real>
TORUS_INLINE Real min(Real a, Real b) {
  return a < b ? a : b < a ? b : a == b ? (copysign(Real(1), a) < 0 ? a : b) : a + b;
}

template <class Real>
TORUS_INLINE Real max(Real a, Real b) {
  return a > b ? a : b > a ? b : a == b ? (copysign(Real(1), a) < 0 ? b : a) : a + b;
}

// The result has the divisor's sign.
template <class Real>
TORUS_INLINE Real modulo(Real a, Real b) {
  const Real rest = fmod(a, b);
  return rest == 0 ? copysign(Real(0), b) : (rest < 0) != (b < 0) ? rest + b : rest;
}

// The place along an axis that `at` reads: v rounded down, and brought inside by wrapping or else to the
// nearest end. NaN gives 0, and so does wrapping an infinity.
template <class Whole, class Real>
TORUS_INLINE Whole coordinate(Real v, Whole side, bool wraps) {
  if (v >= 0 && v < Real(side) && Whole(v) < side) return Whole(v);
  if (!wraps) return v > 0 ? side - 1 : 0;
  if (!(abs(v) < Real(0x1p30))) return is_finite(v) ? Whole(modulo<double>(floor(v), double(side))) : 0;
  const Whole rest = Whole(floor(v)) % side;
  return rest < 0 ? rest + side : rest;
}

// Bit floor(k) of floor(n) in two's complement; 0 unless |n| < 2^63 and 0 <= k < 64.
template <class Real>
TORUS_INLINE Real bit(Real n, Real k) {
  if (!(abs(n) < Real(0x1p63) && k >= 0 && k < 64)) return 0;
  return static_cast<Real>(static_cast<u64>(static_cast<i64>(floor(n))) >> static_cast<int>(k) & 1);
}

// The bin of a value that has been scaled to lie from 0 to `bins`; -1 outside. The last bin holds both its
// ends.
template <class Real>
TORUS_INLINE Real bin(Real scaled, Real bins) {
  return scaled == bins ? bins - 1 : scaled >= 0 && scaled < bins ? floor(scaled) + 0 : Real(-1);
}

}  // namespace torus::math
