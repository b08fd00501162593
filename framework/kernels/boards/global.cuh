// A board (see shared.cuh) in global memory, which all blocks can see. A barrier must come between writing
// and reading. Reading takes three steps only so that a mailbox can stand in for it.
#pragma once

#include "kernels/workspace.cuh"

namespace torus::kernel {

// Through the SM's L1 cache, unless --cache l2 forbids it.
template <class T>
TORUS_INLINE T load_global(const T* address) {
  if constexpr (!bypass_l1) {
    return *address;
  } else if constexpr (sizeof(T) == 4) {
    return recast<T>(load_from_l2(reinterpret_cast<const u32*>(address)));
  } else {
    struct {
      u64 word[sizeof(T) / 8];
    } words;
    for_each<sizeof(T) / 8>(
        [&](auto k) { words.word[k] = load_from_l2(reinterpret_cast<const u64*>(address) + k); });
    return recast<T>(words);
  }
}

template <class T, int Rows, int Width = team_threads>
class GlobalBoard {
 public:
  using Letter = T;

  TORUS_INLINE GlobalBoard(Workspace& space, const Worker& worker)
      : values_(space.take_global<T>(2 * side) + u64{worker.copy} * members * Rows * Width),
        worker_(worker) {}

  TORUS_INLINE void write(u32 use, int row, const T& value) {
    *address(use, row, worker_.member, worker_.thread) = value;
  }

  TORUS_INLINE Letter peek(u32 use, int row, u32 member, int thread) const {
    return load_global(address(use, row, member, thread));
  }
  TORUS_INLINE static bool has_arrived(u32 /*use*/, const Letter& /*letter*/) { return true; }
  TORUS_INLINE static T open(const Letter& letter) { return letter; }

  TORUS_INLINE T* address(u32 use, int row, u32 member, int thread) const {
    return values_ + ((Index(member) * Rows + row) * Width + thread) + use % 2 * side;
  }

 private:
  static constexpr u64 side = u64{copies} * members * Rows * Width;

  T* values_;
  Worker worker_;
};

}  // namespace torus::kernel
