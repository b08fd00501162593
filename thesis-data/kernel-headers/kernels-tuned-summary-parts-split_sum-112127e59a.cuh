// A total that usually gives the exact sum's result from two doubles, and knows when it does not.
//
// It starts from a guess: all terms are below 2^H. Each term is split at a place so high that the upper parts
// add up exactly. What the lower parts lose, and what math::ExactSum drops, has a bound. If the sum rounds to
// the same number at both ends of that, the exact sum does too.


namespace torus::kernel {

// The smallest n from 2 with 2^n >= count.
TORUS_INLINE constexpr int bits_to_count(u64 count) {
  return count <= 4 ? 2 : 1 + bits_to_count((count + 1) / 2);
}

struct SplitSum {
  static constexpr int n = bits_to_count(nodes);
  static constexpr u32 exponent_bits = 0x7ff;
  static constexpr u32 lowest_guess = 200,
                       highest_guess = 1900;  // so that nothing here leaves a double's range

  double high;  // NaN if a term was above the guess
  double
      low;  // to keep a message short, its last bits hold the biased exponent of the guess or a larger term

  TORUS_INLINE static SplitSum of(double high, double low, u32 exponent) {
    return {high, math::double_from((math::bits_of(low) & ~u64{exponent_bits}) | exponent)};
  }
  TORUS_INLINE static u32 exponent_in(double v) { return u32(math::bits_of(v)) & exponent_bits; }
  TORUS_INLINE u32 exponent() const { return exponent_in(low); }
  // 2^(H + by)
  TORUS_INLINE double guess_times(int by) const { return math::power_of_two(int(exponent()) - 1022 + by); }

  TORUS_INLINE void merge(SplitSum other) {
    *this = of(high + other.high, low + other.low, max(exponent(), other.exponent()));
  }

  // If in doubt, a NaN with the exponent in its last bits.
  //
  // The lower parts come to at most 2^(H + 2n - 54), and fewer than 128 merges in a row lose 2^-41 of that
  // each. The exact sum drops at most 2^(H - 76) of a term. An f32 result must not depend on this rounding.
  template <class Result>
  TORUS_INLINE double result() const {
    const double doubt = guess_times(sizeof(Result) == 4 ? n - 51 : n > 11 ? 2 * n - 86 : n - 75);
    const auto least = Result(high + (low - doubt)), most = Result(high + (low + doubt));
    const bool is_sure = least == most && (sizeof(Result) == 8 || least != 0);
    return is_sure ? least : of(0, math::quiet_nan(), exponent()).low;
  }
};

static_assert(sizeof(SplitSum) == split_sum_bytes);

// Adds in pairs, so that few additions wait for each other.
template <int Count>
TORUS_INLINE double sum_in_pairs(const double* values) {
  if constexpr (Count == 1) {
    return values[0];
  } else {
    return sum_in_pairs<Count / 2>(values) + sum_in_pairs<Count - Count / 2>(values + Count / 2);
  }
}

// `total` holds the guess, and no terms yet.
TORUS_INLINE void add_terms(SplitSum& total, const ThreadPosition& me, const Term* terms) {
  const double splitter =
      math::double_from(math::bits_of(total.guess_times(SplitSum::n - 1)) | u64{1} << 51);  // times 1.5
  double high[cells], low[cells];
  u32 largest = 0;
  for_each<cells>([&](auto cell) {
    const double term = !ragged || me.owns(cell) ? term_for(total, terms[cell]) : 0;
    high[cell] = (term + splitter) - splitter;
    low[cell] = term - high[cell];
    largest = max(largest, math::high_word(term) & 0x7fffffff);
  });
  const bool counts = ragged || me.owns(0);
  const u32 exponent = counts ? largest >> 20 : 0;
  const double other = exponent > total.exponent() ? math::quiet_nan() : 0;
  total = SplitSum::of(counts && exponent <= total.exponent() ? sum_in_pairs<cells>(high) : other,
                       counts ? sum_in_pairs<cells>(low) : 0, max(exponent, total.exponent()));
}

TORUS_INLINE SplitSum total_of_added(SplitSum total) {
  return SplitSum::of(warp_sum(total.high), warp_sum(total.low), warp_maximum(total.exponent()));
}

template <u64 Terms, int Count>
TORUS_INLINE SplitSum warp_total_of(SplitSum (&parts)[Count]) {
  double high[Count], low[Count];
  u32 exponent = 0;
  for_each<Count>([&](auto k) {
    high[k] = parts[k].high, low[k] = parts[k].low;
    exponent = max(exponent, parts[k].exponent());
  });
  return SplitSum::of(warp_sum(sum_in_pairs<Count>(high)), warp_sum(sum_in_pairs<Count>(low)),
                      warp_maximum(exponent));
}

}  // namespace torus::kernel
