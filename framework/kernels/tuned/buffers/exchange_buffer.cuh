// An exchange buffer is memory where threads publish values for others: `Entries` values for each of `Width`
// threads of each group. Every exchange is one epoch of it. A reader locates its writers' places once, before
// the rounds. There is one kind for each place that values can travel through.
#pragma once

#include "kernels/tuned/buffers/mailbox.cuh"

namespace torus::kernel {

// In shared memory, which is on the chip and which only the threads of one block can see.
template <class T, int Entries, int Width = group_threads, int Sides = two_sides>
class SharedBuffer {
 public:
  TORUS_INLINE SharedBuffer(Workspace& space, const ThreadId& self)
      : values_(space.take_shared<T>(Sides * Entries * Width)), mine_(values_ + self.thread) {}

  // Threads lie side by side, so that a warp touches each of the 32 memory banks once.
  TORUS_INLINE T* locate(int thread, int entry) const {
    return pinned_in_shared(values_ + thread) + entry * Width;
  }

  TORUS_INLINE T* mine(int entry) const { return mine_ + entry * Width; }
  TORUS_INLINE static u32 side_of(u32 epoch) { return epoch % Sides * Entries * Width; }
  TORUS_INLINE void write(u32 epoch, int entry, const T& value) { mine(entry)[side_of(epoch)] = value; }
  TORUS_INLINE static T read(u32 epoch, const T* place) { return place[side_of(epoch)]; }

 private:
  T *values_, *mine_;
};

// Through the SM's L1 cache, unless --cache l2 forbids it.
template <class T>
TORUS_INLINE T load_global(const T* address) {
  if constexpr (!config.bypass_l1) return *address;
  using Word = typename WordsOf<T>::Word;
  WordsOf<T> words;
  for_each<WordsOf<T>::count>(
      [&](auto k) { words.word[k] = load_from_l2(reinterpret_cast<const Word*>(address) + k); });
  return recast<T>(words);
}

// In global memory, which all blocks can see. A barrier must come between writing and fetching.
template <class T, int Entries, int Width, u32 Groups = config.groups>
class GlobalBuffer {
  // A wide value, such as an exact sum, lies in one plane for each word. A warp's store then fills whole
  // sectors of the cache, where it would touch 32 of them in part.
  static constexpr int planes = Width > 1 ? WordsOf<T>::count : 1;
  using Piece = Either<(planes > 1), u64, T>;

 public:
  using Place = Index;  // in a side

  TORUS_INLINE GlobalBuffer(Workspace& space, const ThreadId& self)
      : values_(space.take_global<Piece>(planes * plane) + u64{self.copy} * Groups * Entries * Width),
        mine_(values_ + locate(self.group, self.thread, 0)) {}

  TORUS_INLINE static Place locate(u32 group, int thread, int entry) {
    return pinned(Index(group) * Entries * Width + thread) + entry * Width;
  }

  TORUS_INLINE void write_if(bool is_wanted, u32 epoch, int entry, const T& value) {
    if (!is_wanted) return;
    const Pieces pieces = recast<Pieces>(value);
    for_each<planes>(
        [&](auto p) { mine_[epoch % two_sides * side + entry * Width + p * plane] = pieces.of[p]; });
  }

  // Replaces the values that are wanted.
  template <int Count>
  TORUS_INLINE void fetch(u32 epoch, const Place* places, const bool* is_wanted, T* values) const {
    const Piece* this_side = pinned_in_global(values_ + epoch % two_sides * side);
    for_each<Count>([&](auto k) {
      if (is_wanted[k]) values[k] = read(this_side + places[k]);
    });
  }

 private:
  static constexpr u64 side = u64{config.copies} * Groups * Entries * Width, plane = two_sides * side;
  struct Pieces {
    Piece of[planes];
  };

  TORUS_INLINE static T read(const Piece* first) {
    Pieces pieces;
    for_each<planes>([&](auto p) { pieces.of[p] = load_global(first + p * plane); });
    return recast<T>(pieces);
  }

  Piece *values_, *mine_;
};

// In the writer's shared memory, which the other blocks of its cluster read directly.
//
// The cluster's quick barrier orders only a block's own shared memory. That covers these writes, but not the
// reads, which must be over before their side is written again. A full fence does that, and takes a trip to
// the L2 cache. So there are many sides, and one such fence for each time round them.
template <class T, int Entries, int Width>
class ClusterBuffer {
 public:
  using Place = const T*;

  TORUS_INLINE ClusterBuffer(Workspace& space, const ThreadId& self) : space_(space), own_(space, self) {}

  TORUS_INLINE Place locate(u32 group, int thread, int entry) const {
    return pointer_in_cluster_block(own_.locate(thread, 0), group) + entry * Width;
  }

  TORUS_INLINE void write_if(bool is_wanted, u32 epoch, int entry, const T& value) {
    T* place = pinned_in_shared(own_.mine(entry)) + pinned(own_.side_of(epoch));
    if (is_wanted) *place = value;
  }

  template <int Count>
  TORUS_INLINE void fetch(u32 epoch, const Place* places, const bool* is_wanted, T* values) const {
    const u32 side = pinned(own_.side_of(epoch));
    if constexpr (fences_while_waiting) fence_if_due(epoch);
    space_.finish_wait();
    for_each<Count>([&](auto k) {
      if (is_wanted[k]) values[k] = places[k][side];
    });
    if constexpr (!fences_while_waiting) fence_if_due(epoch);
  }

 private:
  // It takes one wait for a read to come before another thread's fence, and one for the writer to hear of
  // that.
  // A fence before this epoch's reads covers one epoch less.
  static constexpr bool fences_while_waiting = config.pushes_totals && config.crossing_sides > 4;
  static constexpr u32 fence_interval = config.crossing_sides > 2
                                            ? config.crossing_sides - (fences_while_waiting ? 3 : 2)
                                            : 1;

  TORUS_INLINE static void fence_if_due(u32 epoch) {
    if (config.with_waiting && epoch % fence_interval == 0) fence_cluster();
  }

  Workspace& space_;
  SharedBuffer<T, Entries, Width, config.crossing_sides> own_;
};

// The kind that a sync policy asks for. The `global` backend keeps to global memory in a cluster too.
template <class Sync, class T, int Entries, int Width>
using CrossingBuffer = Either<Sync::crossing == Crossing::mailbox, Mailboxes<T, Entries, Width>,
                              Either<Sync::crossing == Crossing::cluster && !config.all_links_cross_blocks,
                                     ClusterBuffer<T, Entries, Width>, GlobalBuffer<T, Entries, Width>>>;

}  // namespace torus::kernel
