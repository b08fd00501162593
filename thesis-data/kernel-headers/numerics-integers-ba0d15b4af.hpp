// The operations on 64-bit integers, each named as its Op is. All wrap modulo 2^64, and none is undefined.


namespace torus::math::integer {

TORUS_INLINE i64 select(i64 condition, i64 a, i64 b) { return condition != 0 ? a : b; }
TORUS_INLINE i64 negate(i64 a) { return static_cast<i64>(0 - static_cast<u64>(a)); }
TORUS_INLINE i64 add(i64 a, i64 b) { return static_cast<i64>(static_cast<u64>(a) + static_cast<u64>(b)); }
TORUS_INLINE i64 subtract(i64 a, i64 b) {
  return static_cast<i64>(static_cast<u64>(a) - static_cast<u64>(b));
}
TORUS_INLINE i64 multiply(i64 a, i64 b) {
  return static_cast<i64>(static_cast<u64>(a) * static_cast<u64>(b));
}

// It rounds down, and a division by 0 gives 0.
TORUS_INLINE i64 floor_divide(i64 a, i64 b) {
  if (b == 0 || b == -1) return multiply(a, b);
  return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

// What floor_divide leaves over. So it has the divisor's sign, and a % 0 is a.
TORUS_INLINE i64 modulo(i64 a, i64 b) {
  if (b == 0 || b == -1) return b == 0 ? a : 0;
  const i64 rest = a % b;
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

// A negative power is cut toward zero, and that of 0 is 0.
TORUS_INLINE i64 pow(i64 base, i64 exponent) {
  if (exponent < 0 && base != 1 && base != -1) return 0;
  i64 result = 1;
  for (u64 rest = static_cast<u64>(exponent < 0 ? exponent & 1 : exponent); rest != 0; rest >>= 1) {
    if ((rest & 1) != 0) result = multiply(result, base);
    base = multiply(base, base);
  }
  return result;
}

TORUS_INLINE i64 less(i64 a, i64 b) { return a < b; }
TORUS_INLINE i64 less_equal(i64 a, i64 b) { return a <= b; }
TORUS_INLINE i64 greater(i64 a, i64 b) { return a > b; }
TORUS_INLINE i64 greater_equal(i64 a, i64 b) { return a >= b; }
TORUS_INLINE i64 equal(i64 a, i64 b) { return a == b; }
TORUS_INLINE i64 not_equal(i64 a, i64 b) { return a != b; }
TORUS_INLINE i64 logical_not(i64 a) { return a == 0; }
TORUS_INLINE i64 logical_and(i64 a, i64 b) { return a != 0 && b != 0; }
TORUS_INLINE i64 logical_or(i64 a, i64 b) { return a != 0 || b != 0; }

TORUS_INLINE i64 abs(i64 a) { return a < 0 ? negate(a) : a; }
TORUS_INLINE i64 sign(i64 a) { return a > 0 ? 1 : a < 0 ? -1 : 0; }
template <class Whole>
TORUS_INLINE Whole min(Whole a, Whole b) {
  return a < b ? a : b;
}
template <class Whole>
TORUS_INLINE Whole max(Whole a, Whole b) {
  return a > b ? a : b;
}

TORUS_INLINE i64 bit_not(i64 a) { return ~a; }
TORUS_INLINE i64 bit_and(i64 a, i64 b) { return a & b; }
TORUS_INLINE i64 bit_or(i64 a, i64 b) { return a | b; }
TORUS_INLINE i64 bit_xor(i64 a, i64 b) { return a ^ b; }
TORUS_INLINE i64 bit(i64 a, i64 place) { return static_cast<u64>(place) < 64 ? a >> place & 1 : 0; }

// A count outside 0 to 63 shifts every bit out. A shift to the right keeps the sign.
TORUS_INLINE i64 shift_left(i64 a, i64 count) {
  return static_cast<u64>(count) < 64 ? static_cast<i64>(static_cast<u64>(a) << count) : 0;
}
TORUS_INLINE i64 shift_right(i64 a, i64 count) { return a >> (static_cast<u64>(count) < 64 ? count : 63); }

#ifdef __CUDACC__
TORUS_INLINE i64 popcount(i64 a) { return __popcll(static_cast<u64>(a)); }
TORUS_INLINE u32 popcount32(u32 a) { return __popc(a); }
#else
TORUS_INLINE u32 popcount32(u32 a) { return __builtin_popcount(a); }
TORUS_INLINE i64 popcount(i64 a) { return __builtin_popcountll(static_cast<u64>(a)); }
#endif

TORUS_INLINE i64 wrap_u8(i64 a) { return a & 0xff; }
TORUS_INLINE i64 wrap_i32(i64 a) { return static_cast<int>(static_cast<u32>(a)); }
TORUS_INLINE i64 wrap_u32(i64 a) { return static_cast<u32>(a); }

// Cut toward zero, modulo 2^64. NaN and the infinities give 0.
template <class Real>
TORUS_INLINE i64 to_integer(Real v) {
  if (math::abs(v) < Real(0x1p63)) return static_cast<i64>(v);
  const u64 bits = bits_of(static_cast<double>(v)), leading_one = u64{1} << 52;
  const auto significand = static_cast<i64>((bits & (leading_one - 1)) | leading_one);
  const i64 magnitude = shift_left(significand, static_cast<i64>(bits >> 52 & 0x7ff) - 1075);
  return v < 0 ? negate(magnitude) : magnitude;
}

template <class Real>
TORUS_INLINE Real to_real(i64 a) {
  return static_cast<Real>(a);
}

// As math::coordinate.
TORUS_INLINE i64 coordinate(i64 v, i64 side, bool wraps) {
  if (v >= 0 && v < side) return v;
  return wraps ? modulo(v, side) : v > 0 ? side - 1 : 0;
}

}  // namespace torus::math::integer
