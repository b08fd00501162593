// A summary by atomics: each warp adds its total to one tally in global memory, which all read after the
// wait.
//
// For: no levels to climb. Against: the additions to one address take turns in the L2 cache.


namespace torus::kernel {

TORUS_INLINE u64 load_word(const u64* address) {
  u64 word = 0;
  load_word_if(true, address, word);
  return word;
}

// All integer work, so the order of arrival changes nothing. Only the sum of --math native is a float.
template <class Rule>
TORUS_INLINE void add_to(u64* tally, math::WordSum<Rule> total) {
  atomicAdd(tally, total.word);
}
template <class Rule>
TORUS_INLINE void add_to(u64* tally, math::WordMaximum<Rule> total) {
  atomicMax(tally, total.word);
}
TORUS_INLINE void add_to(u64* tally, math::PlainSum total) {
  atomicAdd(reinterpret_cast<double*>(tally), total.total);
}
template <class Total>
TORUS_INLINE void read_from(const u64* tally, Total& total) {
  total = recast<Total>(load_word(tally));
}

// The exact sum's tally is its top place, then a word for every place from -3 up.
TORUS_INLINE void add_to(u64* tally, math::ExactSum total) {
  atomicMax(tally, u64(total.top));
  for_each<math::ExactSum::places>(
      [&](auto k) { atomicAdd(tally + 4 + total.top - k, u64(total.digit[k])); });
}
TORUS_INLINE void read_from(const u64* tally, math::ExactSum& total) {
  total.top = load_word(tally);
  for_each<math::ExactSum::places>([&](auto k) { total.digit[k] = load_word(tally + 4 + total.top - k); });
}

template <class Total>
class Summary {
 public:
  static constexpr Totals totals = Totals::per_copy;

  TORUS_INLINE Summary(Workspace& space, const ThreadId& self)
      : space_(space),
        self_(self),
        announcement_(space),
        tallies_(space.take_global<u64>(u64{config.copies} * tally_sides * words) +
                 u64{self.copy} * tally_sides * words) {}

  TORUS_INLINE void add(const ThreadPosition& me, const Term* terms) { add_terms(total_, me, terms); }

  TORUS_INLINE void send(u32 epoch) {
    if (self_.group == 0 && self_.warp() == 0) {
      for (int word = self_.lane(); word < words; word += warp_size)
        store_word_if(true, tally(epoch + 1) + word, u64{0});
      __syncwarp();
    }
    const Total of_warp = total_of_added(total_);
    total_ = {};
    if (self_.lane() != 0) return;
    add_to(tally(epoch), of_warp);
    if constexpr (Sync::crossing == Crossing::mailbox) {
      __threadfence();
      atomicAdd(tally(epoch) + arrivals, u64{1});
    }
  }

  TORUS_INLINE double receive(u32 epoch) {
    Total total{};
    if (self_.warp() == 0) {
      if constexpr (Sync::crossing == Crossing::mailbox) {
        space_.retry([&] { return load_word(tally(epoch) + arrivals) == u64{config.groups} * group_warps; });
        __threadfence();
      }
      read_from(tally(epoch), total);
    }
    return announcement_.of(self_, total);
  }

 private:
  static constexpr int words = tally_words(sizeof(Total)), arrivals = words - 1;

  TORUS_INLINE u64* tally(u32 epoch) const { return tallies_ + epoch % tally_sides * words; }

  Workspace& space_;
  ThreadId self_;
  Total total_{};
  Announcement announcement_;
  u64* tallies_;
};

}  // namespace torus::kernel
