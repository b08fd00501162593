// An exchange buffer of mailboxes in global memory. It needs no barrier and no fence: each 64-bit word holds
// 32 bits of a value and a tag that names the epoch, and a GPU never shows half a word.
//
// Why four sides are enough. Blocks that exchange wait for each other, and each epoch has a block barrier
// between writing and reading. So when A writes epoch n+4, all of A has read B's epoch n+2; B wrote that
// after its barrier in epoch n+1; and by then all of B had read epoch n. Where the round has a second
// barrier, between reading and the next writing, the same reasoning needs only two. It asks no order of the
// memory: a reader that saw a later tag would go on waiting, and then that tag would never have been written.


namespace torus::kernel {

template <class T, int Entries, int Width>
class Mailboxes {
  static constexpr int words = (sizeof(T) + 3) / 4;
  struct alignas(words == 1 ? 8 : 16) Letter {
    u64 word[words];
  };
  static_assert(sizeof(Letter) == letter_bytes(sizeof(T)));

 public:
  using Place = Letter*;

  TORUS_INLINE Mailboxes(Workspace& space, const ThreadId& self)
      : space_(space),
        boxes_(space.take_global<Letter>(u64{sides} * side) + self.copy * config.groups * Entries * Width),
        mine_(locate(self.group, self.thread, 0)) {}

  TORUS_INLINE Place locate(u32 group, int thread, int entry) const {
    return boxes_ + pinned(group * Entries * Width + thread) + entry * Width;
  }

  TORUS_INLINE void write_if(bool is_wanted, u32 epoch, int entry, const T& value) {
    u64* box = (mine_ + epoch % sides * side + entry * Width)->word;
    const Pieces pieces = recast<Pieces>(value);
    const auto tagged = [&](int k) { return u64{tag(epoch)} << 32 | pieces.piece[k]; };
    if constexpr (words == 1) store_word_if(is_wanted, box, tagged(0));
    for_each<words / 2>(
        [&](auto k) { store_pair_if(is_wanted, box + 2 * k, tagged(2 * k), tagged(2 * k + 1)); });
  }

  // Waits for the values that are wanted. All loads start before the first is looked at, so that they take
  // one trip to memory together, and only missing letters are asked for again: polls hold up the stores they
  // await.
  template <int Count>
  TORUS_INLINE void fetch(u32 epoch, const Place* places, const bool* is_wanted, T* values) const {
    Letter letters[room_for(Count)];
    for_each<Count>([&](auto k) {
      for_each<words>([&](auto w) { letters[k].word[w] = u64{tag(epoch) - is_wanted[k]} << 32; });
    });
    space_.retry([&] {
      for_each<Count>([&](auto k) {
        load_if(wrong_bits(epoch, letters[k]) != 0, places[k] + epoch % sides * side, letters[k]);
      });
      u32 wrong = 0;
      for_each<Count>([&](auto k) { wrong |= wrong_bits(epoch, letters[k]); });
      return wrong == 0;
    });
    for_each<Count>([&](auto k) {
      Pieces pieces;
      for_each<words>([&](auto w) { pieces.piece[w] = u32(letters[k].word[w]); });
      if (is_wanted[k]) values[k] = recast<T>(pieces);
    });
  }

 private:
  static constexpr u32 sides = config.crossing_sides, side = config.copies * config.groups * Entries * Width;
  struct Pieces {
    Either<sizeof(T) == 1, u8, u32> piece[words];
  };

  // Tags wrap around at epoch 8, so that every run tests it. By then no box holds its first zeros any more.
  TORUS_INLINE static u32 tag(u32 epoch) { return epoch - 8; }

  // Of its tags. These are bits and not truths, since a GPU has few registers for those: short of them, it
  // would wait for one letter before it asks for the next.
  TORUS_INLINE static u32 wrong_bits(u32 epoch, const Letter& letter) {
    u32 wrong = 0;
    for_each<words>([&](auto w) { wrong |= u32(letter.word[w] >> 32) ^ tag(epoch); });
    return wrong;
  }

  TORUS_INLINE static void load_if(bool is_missing, const Letter* box, Letter& letter) {
    if constexpr (words == 1) load_word_if(is_missing, box->word, letter.word[0]);
    for_each<words / 2>([&](auto k) {
      load_pair_if(is_missing, box->word + 2 * k, letter.word[2 * k], letter.word[2 * k + 1]);
    });
  }

  Workspace& space_;
  Letter *boxes_, *mine_;
};

}  // namespace torus::kernel
