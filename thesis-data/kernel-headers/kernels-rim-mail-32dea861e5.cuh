// Renews a tile's rim with no barrier between blocks, and with no memory but the state's own two buffers.
//
// A node's mailbox is its place in those buffers, which take turns. A message needs no tag, because it always
// differs from what the box held before, and writer and readers all remember that. Where a value would repeat
// it, a NaN that no calculation gives is sent instead.
//
// Why two sides are enough. Rims are mutual, and the rounds between two renewals hold a block barrier. So
// when A writes use n+2, all of A has read B's use n+1, and B wrote that only after all of B had read use n.
// As in boards/mail.cuh, no fence orders those reads: their values are used before the barrier.


namespace torus::kernel {

template <int Halo>
class Rim {
 public:
  // The first messages go to `out`, which the host has cleared. `in` holds what was loaded.
  TORUS_INLINE Rim(const Arguments& args, Workspace& space, const Seat& seat, const Patch& held)
      : space_(space), side_(static_cast<Word*>(args.out)), other_side_(static_cast<Word*>(args.in)) {
    for_each<cells>([&](auto cell) {
      is_shown_[cell] = seat.shows(cell, rim);
      is_rim_[cell] = seat.is_in_rim(cell);
      box_[cell] = pinned(index_of(seat.node(cell)));
    });
    for_each<rows>([&](auto row) {
      in_box_[row] = 0;
      in_other_box_[row] = recast<Word>(held.value[row / cells][row % cells]);
    });
  }

  TORUS_INLINE void renew(Patch& held) {
    Word message[room_for(rows)];
    for_each<rows>([&](auto row) {
      const Real value = held.value[row / cells][row % cells];
      const Word word = value == value ? recast<Word>(value) : any_nan;
      message[row] = is_rim_[row % cells] ? in_box_[row] : word == in_box_[row] ? as_before : word;
      store_word_if(is_shown_[row % cells], box(row), message[row]);
    });
    const auto is_missing = [&](int row) { return is_rim_[row % cells] && message[row] == in_box_[row]; };
    space_.retry([&] {
      for_each<rows>([&](auto row) { load_word_if(is_missing(row), box(row), message[row]); });
      bool all = true;
      for_each<rows>([&](auto row) { all &= !is_missing(row); });
      return all;
    });
    for_each<rows>([&](auto row) {
      held.value[row / cells][row % cells] =
          recast<Real>(message[row] == as_before ? in_box_[row] : message[row]);
      in_box_[row] = in_other_box_[row];
      in_other_box_[row] = message[row];
    });
    Word* const used = side_;
    side_ = other_side_, other_side_ = used;
  }

  // Neighbours may still be reading the other buffer.
  TORUS_INLINE void* place_for_state() const { return side_; }

 private:
  using Word = typename WordsOf<Real>::Word;
  static constexpr int rows = Phase<0>::inputs * cells;
  static constexpr Word any_nan = ~Word{0} >> 1, as_before = any_nan - 1;

  TORUS_INLINE Word* box(int row) const { return side_ + box_[row % cells] + row / cells * stride; }

  Workspace& space_;
  Word *side_, *other_side_;
  Index box_[cells];
  Word in_box_[room_for(rows)], in_other_box_[room_for(rows)];
  bool is_shown_[cells], is_rim_[cells];
};

}  // namespace torus::kernel
