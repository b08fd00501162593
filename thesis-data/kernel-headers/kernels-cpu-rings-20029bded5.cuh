// Summaries along one axis. A part totals the rings that it meets from the slot that holds their terms, and
// keeps the results while its strips stay on them.


namespace torus::kernel {

template <int P, int Number>
class Rings {
  using Summary = RingSummarised<Number>;
  using Total = typename Summary::Total;

 public:
  // `kept` is this part's room for results.
  TORUS_INLINE Rings(const void* in, u32 copy, double* kept)
      : terms_(Phase<P>::In::template field<Summary::slot>(in) + u64{copy} * nodes),
        kept_(kept + Summary::cached_before) {}

  // For a strip that lies in one row.
  TORUS_INLINE void go_to(Index id) {
    if constexpr (along<Summary::axis>(config.is_cut) != 0) return;  // the host totals it
    const Index first = id / (side_by_side * length) * (side_by_side * length);
    offset_ = id % side_by_side;
    if (first == first_) return;
    first_ = first;
    if constexpr (side_by_side == 1) return total_row();
    for (Index ring = 0; ring < side_by_side; ring += batch) total_batch(ring);
  }

  // Of the strip's k-th node.
  TORUS_INLINE double result(int k) const { return kept_[side_by_side == 1 ? 0 : offset_ + k]; }

 private:
  static constexpr Index length = along<Summary::axis>(extent), batch = 256;
  static constexpr Index side_by_side =
      Summary::axis == 0 ? 1 : Index(extent.x) * (Summary::axis == 1 ? 1 : extent.y);

  TORUS_INLINE void total_row() {
    Total total{};
    for (Index done = 0; done < length; done += batch)
      add_terms(
          total, [&](int k) { return terms_[first_ + done + k]; },
          int(length - done < batch ? length - done : batch), 0);
    kept_[0] = carried_result(total);
  }

  // Neighbouring rings together, so that memory is read in order.
  TORUS_INLINE void total_batch(Index ring) {
    const Index count = side_by_side - ring < batch ? side_by_side - ring : batch;
    Total totals[batch] = {};
    for (Index place = 0; place < length; ++place)
      for (Index k = 0; k < count; ++k) totals[k].add(terms_[first_ + place * side_by_side + ring + k], 0);
    for (Index k = 0; k < count; ++k) kept_[ring + k] = carried_result(totals[k]);
  }

  const TypeOf<Phase<P>::In::type(Summary::slot)>* terms_;
  double* kept_;
  Index first_ = ~Index{0}, offset_ = 0;
};

// Those whose results arrive in phase P.
template <int P>
struct RingsOf {
  template <int K>
  using Each = Rings<P, Phase<P>::first_ring + K>;
  using All = OneOfEach<Each, Phase<P>::rings>;
};

}  // namespace torus::kernel
