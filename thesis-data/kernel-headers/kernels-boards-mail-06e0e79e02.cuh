// A board (see shared.cuh) of mailboxes in global memory. It needs no barrier and no fence: each 64-bit word
// holds 32 bits of a value and a tag that names the use, and a GPU never shows half a word.
//
// Why four sides are enough. Blocks that exchange wait for each other, and each use has a block barrier
// between writing and reading. So when A writes use n+4, all of A has read B's use n+2; B wrote that after
// its barrier in use n+1; and by then all of B had read use n. Where the round has a second barrier,
// between reading and the next writing, the same reasoning needs only two. No fence keeps a read before a
// later write. PTX does not promise that order, but the value is used before the barrier, so the read is
// over.


namespace torus::kernel {

template <class T, int Rows, int Width = team_threads>
class MailBoard {
  static constexpr int words = sizeof(T) / 4;
  struct alignas(words == 1 ? 8 : 16) Letter {
    u64 word[words];
  };

 public:
  using Place = Letter*;

  TORUS_INLINE MailBoard(Workspace& space, const Worker& worker)
      : space_(space),
        boxes_(space.take_global<Letter>(u64{sides} * side) + worker.copy * members * Rows * Width),
        mine_(locate(worker.member, worker.thread, 0)) {}

  TORUS_INLINE Place locate(u32 member, int thread, int row) const {
    return boxes_ + pinned(member * Rows * Width + thread) + row * Width;
  }

  TORUS_INLINE void write_if(bool is_wanted, u32 use, int row, const T& value) {
    u64* box = (mine_ + use % sides * side + row * Width)->word;
    const Pieces pieces = recast<Pieces>(value);
    const auto tagged = [&](int k) { return u64{tag(use)} << 32 | pieces.piece[k]; };
    if constexpr (words == 1) store_word_if(is_wanted, box, tagged(0));
    for_each<words / 2>(
        [&](auto k) { store_pair_if(is_wanted, box + 2 * k, tagged(2 * k), tagged(2 * k + 1)); });
  }

  // Waits for the values that are wanted. All loads start before the first is looked at, so that they take
  // one trip to memory together, and only missing letters are asked for again: polls hold up the stores they
  // await.
  template <int Count>
  TORUS_INLINE void fetch(u32 use, const Place* places, const bool* is_wanted, T* values) const {
    Letter letters[room_for(Count)];
    for_each<Count>([&](auto k) {
      for_each<words>([&](auto w) { letters[k].word[w] = u64{tag(use) - is_wanted[k]} << 32; });
    });
    space_.retry([&] {
      for_each<Count>([&](auto k) {
        load_if(!has_arrived(use, letters[k]), places[k] + use % sides * side, letters[k]);
      });
      bool all = true;
      for_each<Count>([&](auto k) { all &= has_arrived(use, letters[k]); });
      return all;
    });
    for_each<Count>([&](auto k) {
      Pieces pieces;
      for_each<words>([&](auto w) { pieces.piece[w] = u32(letters[k].word[w]); });
      if (is_wanted[k]) values[k] = recast<T>(pieces);
    });
  }

 private:
  static constexpr u32 sides = mail_sides, side = copies * members * Rows * Width;
  struct Pieces {
    u32 piece[words];
  };

  // Tags wrap around at use 8, so that every run tests it. By then no box holds its first zeros any more.
  TORUS_INLINE static u32 tag(u32 use) { return use - 8; }

  TORUS_INLINE static bool has_arrived(u32 use, const Letter& letter) {
    bool all = true;
    for_each<words>([&](auto w) { all &= u32(letter.word[w] >> 32) == tag(use); });
    return all;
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
