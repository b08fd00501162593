// A board (see shared.cuh) of mailboxes in global memory. It needs no barrier and no fence: each 64-bit word
// holds 32 bits of a value and a tag that names the use, and a GPU never shows half a word.
//
// Why four sides are enough. Blocks that exchange wait for each other, and each use has a block barrier
// between writing and reading. So when A writes use n+4, all of A has read B's use n+2; B wrote that after
// its barrier in use n+1; and by then all of B had read use n.
#pragma once

#include "kernels/workspace.cuh"

namespace torus::kernel {

template <class T, int Rows, int Width = team_threads>
class MailBoard {
  static constexpr int words = sizeof(T) / 4;

 public:
  struct alignas(words == 1 ? 8 : 16) Letter {
    u64 word[words];
  };

  TORUS_INLINE MailBoard(Workspace& space, const Worker& worker)
      : boxes_(space.take_global<Letter>(sides * side) + u64{worker.copy} * members * Rows * Width),
        worker_(worker) {}

  TORUS_INLINE void write(u32 use, int row, const T& value) {
    u64* box = address(use, row, worker_.member, worker_.thread)->word;
    const Pieces pieces = recast<Pieces>(value);
    const auto tagged = [&](int k) { return u64{tag(use)} << 32 | pieces.piece[k]; };
    if constexpr (words == 1) store_word(box, tagged(0));
    for_each<words / 2>([&](auto k) { store_pair(box + 2 * k, tagged(2 * k), tagged(2 * k + 1)); });
  }

  TORUS_INLINE Letter peek(u32 use, int row, u32 member, int thread) const {
    const u64* box = address(use, row, member, thread)->word;
    Letter letter;
    if constexpr (words == 1) letter.word[0] = load_word(box);
    for_each<words / 2>([&](auto k) { load_pair(box + 2 * k, letter.word[2 * k], letter.word[2 * k + 1]); });
    return letter;
  }
  TORUS_INLINE static bool has_arrived(u32 use, const Letter& letter) {
    bool all = true;
    for_each<words>([&](auto k) { all &= u32(letter.word[k] >> 32) == tag(use); });
    return all;
  }
  TORUS_INLINE static T open(const Letter& letter) {
    Pieces pieces;
    for_each<words>([&](auto k) { pieces.piece[k] = u32(letter.word[k]); });
    return recast<T>(pieces);
  }

  TORUS_INLINE Letter* address(u32 use, int row, u32 member, int thread) const {
    return boxes_ + ((member * Rows + row) * Width + thread) + use % sides * side;
  }

 private:
  static constexpr u32 sides = 4;
  static constexpr u64 side = u64{copies} * members * Rows * Width;
  struct Pieces {
    u32 piece[words];
  };

  // Tags wrap around at use 8, so that every run tests it. By then no box holds its first zeros any more.
  TORUS_INLINE static u32 tag(u32 use) { return use - 8; }

  Letter* boxes_;
  Worker worker_;
};

}  // namespace torus::kernel
