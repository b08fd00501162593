// From terms to a warp's total. `Total` is one of the types in numerics/summaries.hpp.


namespace torus::kernel {

// How many terms a thread adds at most.
constexpr u64 thread_terms = u64{cells} * ((volume(tiles) + config.groups - 1) / config.groups);

TORUS_INLINE u32 warp_maximum(u32 value) {
#if TORUS_HAS_WARP_REDUCE
  return __reduce_max_sync(all_lanes, value);
#else
  for (int distance = 16; distance > 0; distance /= 2)
    value = max(value, __shfl_xor_sync(all_lanes, value, distance));
  return value;
#endif
}

template <class Total>
TORUS_INLINE void add_terms(Total& total, const ThreadPosition& me, const Term* terms) {
  for_each<cells>([&](auto cell) {
    if (me.owns(cell)) total.add(term_for(total, terms[cell]), index_of(me.node(cell)));
  });
}

// The same result, sooner: the warp agrees on the top place first, and then adds whole register tiles in 32
// bits.
TORUS_INLINE void add_terms(math::ExactSum& total, const ThreadPosition& me, const Term* terms) {
  using math::ExactSum;
  double owned[cells];
  u32 largest = 0;
  for_each<cells>([&](auto cell) {
    owned[cell] = me.owns(cell) ? term_for(total, terms[cell]) : 0;
    const u32 size = math::high_word(owned[cell]) & 0x7fffffff;
    largest = size > largest ? size : largest;
  });
  // Over many tiles the top place soon stays where it is.
  if (thread_terms == cells || !__all_sync(all_lanes, total.has_place_for(largest >> 20)))
    total.raise(ExactSum::place_of_exponent(warp_maximum(largest) >> 20));
  if (total.top == ExactSum::nonfinite_place) {
    for_each<cells>([&](auto cell) { total.add_below_top(owned[cell]); });
    return;
  }
  ExactSum::Batch batch{};
  for_each<cells>([&](auto cell) { batch.add(owned[cell], int(total.top)); });
  total.add_batch(batch);
}

// Every lane gets the same sum, in an order that is the same in every warp.
TORUS_INLINE double warp_sum(double value) {
#if TORUS_HAS_F64_MATRIX
  const ColumnSums of_fours = column_sums(value);
  return column_sums(of_fours.first + of_fours.second).first;
#else
  for (int distance = 16; distance > 0; distance /= 2) value += shuffle(value, threadIdx.x ^ distance);
  return value;
#endif
}

// Five rounds of swaps, after which every lane has the total of all 32.
template <class Total>
TORUS_INLINE Total butterfly(Total total) {
#pragma unroll 1
  for (int distance = 16; distance > 0; distance /= 2) total.merge(shuffle(total, threadIdx.x ^ distance));
  return total;
}

// The total of several parts from each lane. `Terms` bounds how many terms it holds.
template <u64 Terms, class Total, int Count>
TORUS_INLINE Total warp_total_of(Total (&parts)[Count]) {
  for_each<Count - 1, 1>([&](auto k) { parts[0].merge(parts[k]); });
  return butterfly(parts[0]);
}

#if TORUS_HAS_WARP_REDUCE
// From sm_80 one instruction adds 32-bit integers across a warp. A digit is at most 2^24 a term.
// All lanes must have the same top place.
template <u64 Terms>
TORUS_INLINE math::ExactSum add_digits_across_warp(math::ExactSum total) {
  if constexpr (Terms > 1 << 30) return butterfly(total);

  for_each<math::ExactSum::places>([&](auto k) {
    const i64 digit = total.digit[k];
    if constexpr (Terms < 128) {
      total.digit[k] = __reduce_add_sync(all_lanes, int(digit));
    } else {
      total.digit[k] = __reduce_add_sync(all_lanes, int(digit >> 24)) * (i64{1} << 24) +
                       __reduce_add_sync(all_lanes, int(digit & 0xffffff));
    }
  });
  return total;
}

// Raising all parts to the warp's top place at once saves raising them to each other's.
template <u64 Terms, int Count>
TORUS_INLINE math::ExactSum warp_total_of(math::ExactSum (&parts)[Count]) {
  u32 top = 0;
  for_each<Count>([&](auto k) { top = u32(parts[k].top) > top ? u32(parts[k].top) : top; });
  math::ExactSum total{{}, warp_maximum(top)};
  for_each<Count>([&](auto k) {
    // Empty parts are the usual ones to lie lower, and need no raising.
    if (parts[k].top != total.top &&
        (parts[k].digit[0] | parts[k].digit[1] | parts[k].digit[2] | parts[k].digit[3]) != 0)
      parts[k].raise(int(total.top));
    for_each<math::ExactSum::places>([&](auto place) { total.digit[place] += parts[k].digit[place]; });
  });
  return add_digits_across_warp<Terms>(total);
}

TORUS_INLINE math::ExactSum total_of_added(math::ExactSum total) {
  return add_digits_across_warp<warp_size * thread_terms>(total);
}
#endif

// The warp's total of what add_terms() gave its threads.
template <class Total>
TORUS_INLINE Total total_of_added(Total total) {
  return butterfly(total);
}

}  // namespace torus::kernel
