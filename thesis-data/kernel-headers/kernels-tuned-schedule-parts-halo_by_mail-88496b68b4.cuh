// Renews a tile's halo with no barrier between blocks, and with no memory but the state's own two buffers.
//
// A node's mailbox is its place in those buffers, which take turns. A message needs no tag, because it always
// differs from what the box held before, and writer and readers all remember that. Where a value would repeat
// it, a NaN that no calculation gives is sent instead.
//
// Why two sides are enough. Halos are mutual, and the rounds between two renewals hold a block barrier. So
// when A writes epoch n+2, all of A has read B's epoch n+1, and B wrote that only after all of B had read
// epoch n.
//
// Why that needs no fence. Reads of one address never go back in time, and each message that a reader accepts
// differs from its last. It accepts as many as are written, so the k-th that it accepts is the k-th written.
// Only loading the state and storing it again lie outside that count, so the first and the last renewal have
// fences.


namespace torus::kernel {

//
// Integers have no value to spare, so their halos go by tagged mailboxes (halo_by_buffer.cuh).
template <class Value>
class HaloByMail {
 public:
  // The first messages go to `out`, which the host has cleared. `in` holds what was loaded.
  TORUS_INLINE HaloByMail(const Arguments& args, Workspace& space, const ThreadPosition& me,
                          const RegisterTile& held)
      : space_(space), side_(static_cast<Word*>(args.out)), other_side_(static_cast<Word*>(args.in)) {
    for_each<cells>([&](auto cell) {
      is_shown_[cell] = me.shows(cell, halo);
      is_halo_[cell] = me.is_in_halo(cell);
      box_[cell] = pinned(index_of(me.node(cell)));
    });
    for_each<count>([&](auto k) {
      in_box_[k] = 0;
      in_other_box_[k] = recast<Word>(held.value[k / cells][k % cells]);
    });
  }

  TORUS_INLINE void renew(RegisterTile& held, bool is_first_or_last) {
    if (is_first_or_last) __threadfence();
    Word message[room_for(count)];
    for_each<count>([&](auto k) {
      const Value value = held.value[k / cells][k % cells];
      const Word word = math::is_nan(value) ? any_nan : recast<Word>(value);
      message[k] = is_halo_[k % cells] ? in_box_[k] : word == in_box_[k] ? as_before : word;
      store_word_if(is_shown_[k % cells], box(k), message[k]);
    });
    const auto is_missing = [&](int k) { return is_halo_[k % cells] && message[k] == in_box_[k]; };
    space_.retry([&] {
      for_each<count>([&](auto k) { load_word_if(is_missing(k), box(k), message[k]); });
      bool all = true;
      for_each<count>([&](auto k) { all &= !is_missing(k); });
      return all;
    });
    if (is_first_or_last) __threadfence();
    for_each<count>([&](auto k) {
      held.value[k / cells][k % cells] = recast<Value>(message[k] == as_before ? in_box_[k] : message[k]);
      in_box_[k] = in_other_box_[k];
      in_other_box_[k] = message[k];
    });
    Word* const used = side_;
    side_ = other_side_, other_side_ = used;
  }

  // Neighbours may still be reading the other buffer.
  TORUS_INLINE void* place_for_state() const { return side_; }

 private:
  using Word = typename WordsOf<Value>::Word;
  static constexpr int count = Phase<0>::inputs * cells;
  static constexpr Word any_nan = ~Word{0} >> 1, as_before = any_nan - 1;

  TORUS_INLINE Word* box(int k) const { return side_ + box_[k % cells] + k / cells * stride; }

  Workspace& space_;
  Word *side_, *other_side_;
  Index box_[cells];
  Word in_box_[room_for(count)], in_other_box_[room_for(count)];
  bool is_shown_[cells], is_halo_[cells];
};

}  // namespace torus::kernel
