// Two ways to work out quotients and roots, with the same bits. functions.hpp adds other functions to both.
//
// The usual way has no branch and no call, so the nodes of a thread overlap and share what they have in
// common. But it is right only for usual arguments. If `missed` is set at the end, all must be done again in
// the general way.


namespace torus::math {

struct GeneralArithmetic {
  template <class Real>
  TORUS_INLINE static Real divide(Real a, Real b) {
    return a / b;
  }
  // `a` was an integer.
  template <class Real>
  TORUS_INLINE static Real divide_whole(Real a, Real b) {
    return a / b;
  }
  // `b` is a number in the code, from 2^-30 to 2^30.
  template <class Real>
  TORUS_INLINE static Real divide_by_number(Real a, Real b) {
    return a / b;
  }
  TORUS_INLINE static double sqrt(double v) { return math::sqrt(v); }
  TORUS_INLINE static double divide_by_sqrt(double a, double b) { return math::divide_by_sqrt(a, b); }
};

#ifndef __CUDACC__

struct UsualArithmetic : GeneralArithmetic {
  bool missed = false;
};

#else

// rcp.approx.ftz.f64, from CUDA's libdevice. Unlike inline PTX, the compiler takes it out of loops.
extern "C" __device__ double __nv_rcp64h(double);

// A GPU has no instruction for a quotient or a root. It refines an estimate by Newton's method, and
// Markstein's last step, on the exact remainder, rounds correctly. These take the same steps from the same
// estimates as CUDA's own.
struct UsualArithmetic {
  bool missed = false;

  template <class Real>
  TORUS_INLINE Real divide(Real a, Real b) {
    missed |= !is_dividend(a);
    return copysign(divide_whole(a, b), a * reciprocal(b));  // for -0
  }

  template <class Real>
  TORUS_INLINE Real divide_whole(Real a, Real b) {
    missed |= !is_divisor(b);
    const Real inverse = reciprocal(b), near = a * inverse;
    return fma(inverse, fma(-b, near, a), near);
  }

  // Each of the two forms keeps the sign of a zero for one sign of b.
  template <class Real>
  TORUS_INLINE Real divide_by_number(Real a, Real b) {
    missed |= !is_dividend(a);
    const Real inverse = 1 / b, near = a * inverse;
    return b > 0 ? fma(-inverse, fma(b, near, -a), near) : fma(inverse, fma(-b, near, a), near);
  }

  TORUS_INLINE double sqrt(double v) {
    const double inverse = inverse_root(v), near = v * inverse;
    const double half = of_words(high_word(inverse) - (1 << 20), static_cast<u32>(bits_of(inverse)));
    missed |= !has_inverse_root(v) & (bits_of(v) != 0);
    return fma(fma(-near, near, v), half, near);
  }

  TORUS_INLINE double divide_by_sqrt(double a, double b) {
    missed |= !has_inverse_root(b);
    return a * inverse_root(b);
  }

 private:
  static constexpr u32 least_radicand = 0x03500000, infinite = 0x7ff00000;  // as high words

  TORUS_INLINE static bool has_inverse_root(double v) {
    return high_word(v) - least_radicand < infinite - least_radicand;
  }
  TORUS_INLINE static double inverse_root(double v) {
    const u32 high = high_word(v);
    double estimate;
    asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(estimate) : "d"(of_words(::max(high, least_radicand), 0)));
    estimate = of_words(high_word(estimate), high - least_radicand);
    const double error = fma(-v, estimate * estimate, 1.0);
    return fma(fma(error, 0.375, 0.5), estimate * error, estimate);
  }

  TORUS_INLINE static double of_words(u32 high, u32 low) {
    return __hiloint2double(static_cast<int>(high), static_cast<int>(low));
  }

  TORUS_INLINE static double reciprocal(double b) {
    const double estimate =
        of_words(high_word(__nv_rcp64h(b)), 1);  // or a divisor of all ones would round wrongly
    const double error = fma(-b, estimate, 1.0), near = fma(estimate, fma(error, error, error), estimate);
    return fma(near, fma(-b, near, 1.0), near);
  }
  TORUS_INLINE static float reciprocal(float b) {
    float estimate;
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(estimate) : "f"(b));
    return fma(estimate, fma(-b, estimate, 1.0F), estimate);
  }

  // No step leaves the range for these.
  TORUS_INLINE static bool is_divisor(float b) { return (abs(b) >= 0x1p-30F) & (abs(b) < 0x1p30F); }
  TORUS_INLINE static bool is_dividend(float a) {
    return ((abs(a) >= 0x1p-94F) | (a == 0)) & (abs(a) < 0x1p94F);
  }
  TORUS_INLINE static bool is_divisor(double b) {
    return (size(b) >= size(0x1p-120)) & (size(b) < size(0x1p120));
  }
  TORUS_INLINE static bool is_dividend(double a) {
    return ((size(a) >= size(0x1p-900)) | (bits_of(a) << 1 == 0)) & (size(a) < size(0x1p900));
  }
  // Read as floats, high words keep their order, and are quicker to compare.
  TORUS_INLINE static float size(double v) { return abs(float_from(high_word(v))); }
};

#endif

}  // namespace torus::math
