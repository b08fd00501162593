// Adding a strip's terms to a summary's total, in loops that the compiler can vectorise. term(k) gives one.


namespace torus::kernel {

template <class Total, class Read>
TORUS_INLINE void add_terms(Total& total, Read term, int count, u64 first_node) {
  Total running = total;
  for (int k = 0; k < count; ++k) running.add(term(k), first_node + k);
  total = running;
}

template <class Read>
TORUS_INLINE void add_terms(math::PlainSum& total, Read term, int count, u64 /*first_node*/) {
  double sum = 0;
#pragma omp simd reduction(+ : sum)
  for (int k = 0; k < count; ++k) sum += term(k);
  total.total += sum;
}

template <class Read>
TORUS_INLINE void add_terms(math::ExactSum& total, Read term, int count, u64 /*first_node*/) {
  using math::ExactSum;
  int largest = 0;
  for (int k = 0; k < count; ++k) {
    const int exponent = ExactSum::exponent_of(term(k));
    largest = exponent > largest ? exponent : largest;
  }
  total.raise(ExactSum::place_of_exponent(largest));
  const int top = int(total.top);
  if (top == ExactSum::nonfinite_place) {
    for (int k = 0; k < count; ++k) total.add_below_top(term(k));
    return;
  }
  for (int start = 0; start < count; start += 64) {
    ExactSum::Batch batch{};
    const int end = start + 64 < count ? start + 64 : count;
    for (int k = start; k < end; ++k) batch.add(term(k), top);
    total.add_batch(batch);
  }
}

}  // namespace torus::kernel
