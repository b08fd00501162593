// The headers in this folder are compiled by the host compiler and by CUDA's, so they include nothing from
// outside it. Both compile them without fusing operations, and so give the same bits.

#ifdef __CUDACC__
#define TORUS_INLINE __device__ __forceinline__
#define TORUS_OUTLINE inline __device__ __noinline__
#elif defined(TORUS_EMULATED)  // where compiling takes longer than running
#define TORUS_INLINE inline
#define TORUS_OUTLINE inline
#else
#define TORUS_INLINE inline __attribute__((always_inline))
#define TORUS_OUTLINE inline
#endif

namespace torus::math {

using u8 = unsigned char;
using u32 = unsigned int;
using i64 = long long;
using u64 = unsigned long long;

#ifdef __CUDACC__
TORUS_INLINE u64 bits_of(double v) { return static_cast<u64>(__double_as_longlong(v)); }
TORUS_INLINE u32 bits_of(float v) { return __float_as_uint(v); }
TORUS_INLINE double double_from(u64 bits) { return __longlong_as_double(static_cast<i64>(bits)); }
TORUS_INLINE float float_from(u32 bits) { return __uint_as_float(bits); }
TORUS_INLINE int leading_zeros(u64 v) { return __clzll(static_cast<i64>(v)); }
TORUS_INLINE u64 high_product(u64 a, u64 b) { return __umul64hi(a, b); }
#else
TORUS_INLINE u64 bits_of(double v) { return __builtin_bit_cast(u64, v); }
TORUS_INLINE u32 bits_of(float v) { return __builtin_bit_cast(u32, v); }
TORUS_INLINE double double_from(u64 bits) { return __builtin_bit_cast(double, bits); }
TORUS_INLINE float float_from(u32 bits) { return __builtin_bit_cast(float, bits); }
TORUS_INLINE int leading_zeros(u64 v) { return __builtin_clzll(v); }  // v is not 0
TORUS_INLINE u64 high_product(u64 a, u64 b) {
  return static_cast<u64>(static_cast<__uint128_t>(a) * b >> 64);
}
#endif

// a * b + c, where the product is exact. Fusing them then changes nothing but the time.
template <class Real>
TORUS_INLINE Real add_exact_product(Real a, Real b, Real c) {
#ifdef __CUDACC__
  return ::fma(a, b, c);
#elif defined(__FMA__)
  return sizeof(Real) == 4 ? Real(__builtin_fmaf(float(a), float(b), float(c)))
                           : Real(__builtin_fma(a, b, c));
#else
  return a * b + c;
#endif
}

TORUS_INLINE u32 high_word(double v) { return static_cast<u32>(bits_of(v) >> 32); }
TORUS_INLINE double quiet_nan() { return double_from(0x7ff8000000000000ULL); }
TORUS_INLINE double infinity() { return double_from(0x7ff0000000000000ULL); }

// 2^n, for n from -1022 to 1023.
TORUS_INLINE double power_of_two(int n) { return double_from(static_cast<u64>(n + 1023) << 52); }

TORUS_INLINE bool is_finite(double v) { return (high_word(v) & 0x7ff00000U) != 0x7ff00000U; }
TORUS_INLINE bool is_finite(float v) { return (bits_of(v) & 0x7f800000U) != 0x7f800000U; }

template <class Number>
TORUS_INLINE bool is_nan(Number v) {
  return v != v;  // NOLINT(misc-redundant-expression)
}

// Processors differ in the sign and payload of the NaN that they produce, so only this one is ever shown.
TORUS_INLINE double canonical(double v) { return v == v ? v : quiet_nan(); }

// For --as-written. `when` is made from the round's number, and is always below 2^62, which no compiler can
// know. So it must take anew(v) for a new value in every round, and must work out v to find that discarded(v)
// is 0.
TORUS_INLINE double anew(double v, u64 when) { return double_from(bits_of(v) ^ when >> 62); }
TORUS_INLINE float anew(float v, u64 when) { return float_from(bits_of(v) ^ static_cast<u32>(when >> 62)); }
template <class Whole>
TORUS_INLINE Whole anew(Whole v, u64 when) {
  return v ^ static_cast<Whole>(when >> 62);
}
TORUS_INLINE double discarded(double v, u64 when) { return double_from(bits_of(v) & -(when >> 62)); }
TORUS_INLINE float discarded(float v, u64 when) {
  return float_from(bits_of(v) & -static_cast<u32>(when >> 62));
}

}  // namespace torus::math
