// A sum whose result does not depend on the order of its terms.
//
// The number line is cut into digits of 25 bits at fixed places. Digit k of a term v is
// R(k) - 2^25 R(k+1), where R(k) is v / 2^(25k - 1000) rounded to the nearest integer. Each place has its own
// integer total, with no carries between them, and only the four places from the largest term's down are
// kept. Which those are does not depend on the order, and neither does adding integers. They reach at least
// 74 bits below the largest term's first bit.


namespace torus::math {

struct ExactSum {
  static constexpr int digit_bits = 25, places = 4;
  static constexpr i64 digit_mask = (i64{1} << digit_bits) - 1;
  // So far above the finite places (0 to 80) that their digits drop out. Its digits count inf, -inf and NaN.
  static constexpr int nonfinite_place = 84;

  i64 digit[places];  // digit[0] is at `top`, digit[1] one place lower
  i64 top;            // all zero bits are the empty sum

  // The place of the first digit of a term with this biased exponent.
  TORUS_INLINE static int place_of_exponent(int exponent) {
    return exponent == 2047 ? nonfinite_place : exponent < 22 ? 0 : (exponent - 22) / digit_bits;
  }
  TORUS_INLINE static int exponent_of(double v) { return static_cast<int>(high_word(v) >> 20 & 2047); }

  // The digits of up to 64 finite terms from one finite place down. A digit is at most 2^24, so 32 bits do.
  struct Batch {
    u32 count[places];  // of each place's unit; places 1 and 3 still include the place above

    // Adding 1.5 * 2^52 units leaves a number's count of those units, rounded, in the low bits of the result.
    TORUS_INLINE void add(double v, int place) {
      constexpr double unit0 = 0x1.8p52, unit1 = 0x1.8p27, unit2 = 0x1.8p2, unit3 = 0x1.8p-23;
      // Scaling by a power of two is exact, or leaves too little to count.
      const double scale = power_of_two(1000 - digit_bits * place);
      const double rounded = add_exact_product(v, scale, unit1),
                   rest = add_exact_product(v, scale, unit1 - rounded);
      count[0] += static_cast<u32>(bits_of(add_exact_product(v, scale, unit0)));
      count[1] += static_cast<u32>(bits_of(rounded));
      count[2] += static_cast<u32>(bits_of(rest + unit2));
      count[3] += static_cast<u32>(bits_of(rest + unit3));
    }
  };

  // The batch must have been made for `top`.
  TORUS_INLINE void add_batch(const Batch& batch) {
    for (int k = 0; k < places; k += 2) {
      digit[k] += static_cast<int>(batch.count[k]);
      digit[k + 1] += static_cast<int>(batch.count[k + 1] - (batch.count[k] << digit_bits));
    }
  }

  TORUS_INLINE bool has_place_for(int exponent) const {
    return exponent <= 46 + digit_bits * static_cast<int>(top);
  }

  // Moves the kept places up, if `place` is above them.
  TORUS_INLINE void raise(int place) {
    const int by = place - static_cast<int>(top);
    if (by <= 0) return;
    digit[3] = by == 1 ? digit[2] : by == 2 ? digit[1] : by == 3 ? digit[0] : 0;
    digit[2] = by == 1 ? digit[1] : by == 2 ? digit[0] : 0;
    digit[1] = by == 1 ? digit[0] : 0;
    digit[0] = 0;
    top = place;
  }

  // raise() and add() with no branch, which a warp that all others are waiting for passes sooner.
  TORUS_INLINE ExactSum raised(int place) const {
    const int by = place - static_cast<int>(top);
    const auto before = [&](int k, int places_up) {
      return k >= places_up && by == places_up ? digit[k - places_up] : 0;
    };
    ExactSum sum{{}, place};
    for (int k = 0; k < places; ++k) sum.digit[k] = before(k, 0) | before(k, 1) | before(k, 2) | before(k, 3);
    return sum;
  }
  TORUS_INLINE static ExactSum of(double v) {
    ExactSum sum{{}, place_of_exponent(exponent_of(v))};
    Batch one{};
    one.add(is_finite(v) ? v : 0, is_finite(v) ? static_cast<int>(sum.top) : 0);
    sum.add_batch(one);
    sum.digit[0] += v == infinity(), sum.digit[1] += v == -infinity(), sum.digit[2] += v != v;
    return sum;
  }

  // Adds a term whose first digit is not above `top`.
  TORUS_INLINE void add_below_top(double v) {
    if (top == nonfinite_place) {
      digit[0] += v == infinity(), digit[1] += v == -infinity(), digit[2] += v != v;
      return;
    }
    Batch one{};
    one.add(v, static_cast<int>(top));
    add_batch(one);
  }

  TORUS_INLINE void add(double v, u64 /*node*/) {
    if (!has_place_for(exponent_of(v))) raise(place_of_exponent(exponent_of(v)));
    add_below_top(v);
  }

  TORUS_INLINE void merge(ExactSum other) {
    other.raise(static_cast<int>(top));
    raise(static_cast<int>(other.top));
    for (int k = 0; k < places; ++k) digit[k] += other.digit[k];
  }

  // The kept digits' value, rounded once to Real.
  template <class Real>
  TORUS_INLINE double result() const {
    const i64 d2 = digit[2] + (digit[3] >> digit_bits), d1 = digit[1] + (d2 >> digit_bits);
    const bool is_usual = static_cast<u32>(top) - 3 <= 77 &&
                          static_cast<u64>(digit[0] + (i64{3} << 36)) < u64{6} << 36 &&
                          static_cast<u64>(d1 + (i64{1} << 60)) < u64{1} << 61;
    if (!is_usual) return result_at_any_size<Real>();

    // Nodes wait for this, so the usual sum is rounded by the floating-point unit: it is high * 2^50 + low,
    // and adding two exact doubles rounds correctly. If `high` is too long for one, its end moves to `low`,
    // whose own end then lies so far below the result's last bit that it only matters whether it is zero.
    i64 high = digit[0] * (i64{1} << digit_bits) + d1,
        low = (d2 & digit_mask) << digit_bits | (digit[3] & digit_mask);
    if (static_cast<u64>(high + (i64{1} << 53)) > u64{1} << 54) {
      low = ((high & 0x7ff) << 50 | low | ((low & 0xff) + 0xff)) & ~i64{0xff};
      high &= ~i64{0x7ff};
    }
    const double upper = static_cast<double>(high) * 0x1p50, lower = static_cast<double>(low);
    double sum = upper + lower;
    // An inexact sum is made odd, or rounding it again to f32 could land on a false tie.
    const double error = lower - (sum - upper);
    if (sizeof(Real) == 4 && error != 0) sum = double_from((bits_of(sum) - ((error < 0) != (sum < 0))) | 1);
    return static_cast<Real>(sum * power_of_two(digit_bits * static_cast<int>(top) - 1075));
  }

  template <class Real>
  TORUS_INLINE double result_at_any_size() const {
    if (top == nonfinite_place) {
      return digit[2] != 0 || (digit[0] != 0 && digit[1] != 0) ? quiet_nan()
             : digit[0] != 0                                   ? infinity()
                                                               : -infinity();
    }
    // With the carries done, the value is high * 2^64 + middle + low / 2^64 in two's complement.
    constexpr u64 mask = digit_mask;
    const i64 d3 = digit[3], d2 = digit[2] + (d3 >> digit_bits), d1 = digit[1] + (d2 >> digit_bits);
    const i64 d0 = digit[0] + (d1 >> digit_bits);
    u64 high = d0, middle = (d1 & mask) << 39 | (d2 & mask) << 14 | (d3 & mask) >> 11;
    u64 low = static_cast<u64>(d3) << 53;
    if (d0 < 0) {
      low = -low;
      middle = ~middle + (low == 0);
      high = ~high + (low == 0 && middle == 0);
    }
    int exponent = digit_bits * static_cast<int>(top) - 1000;
    for (int word = 0; word < 2 && high == 0; ++word) high = middle, middle = low, low = 0, exponent -= 64;
    if (high == 0) return 0;

    // The first 64 bits, with the last set if any bit follows, round as the whole would.
    const int zeros = leading_zeros(high);
    const u64 first = high << zeros | middle >> 1 >> (63 - zeros) | ((middle << zeros | low) != 0);
    exponent -= zeros;
    const double size = static_cast<double>(static_cast<Real>(first)) * power_of_two(exponent / 2) *
                        power_of_two(exponent - exponent / 2);
    return static_cast<Real>(d0 < 0 ? -size : size);
  }
};

}  // namespace torus::math
