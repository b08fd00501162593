// A board (see shared.cuh) in global memory, which all blocks can see. A barrier must come between writing
// and fetching. A reader locates its writers' places once, before the rounds.


namespace torus::kernel {

// Through the SM's L1 cache, unless --cache l2 forbids it.
template <class T>
TORUS_INLINE T load_global(const T* address) {
  if constexpr (!bypass_l1) return *address;
  using Word = typename WordsOf<T>::Word;
  WordsOf<T> words;
  for_each<WordsOf<T>::count>(
      [&](auto k) { words.word[k] = load_from_l2(reinterpret_cast<const Word*>(address) + k); });
  return recast<T>(words);
}

template <class T, int Rows, int Width = team_threads>
class GlobalBoard {
 public:
  using Place = T*;

  TORUS_INLINE GlobalBoard(Workspace& space, const Worker& worker)
      : values_(space.take_global<T>(2 * side) + u64{worker.copy} * members * Rows * Width),
        mine_(locate(worker.member, worker.thread, 0)) {}

  TORUS_INLINE Place locate(u32 member, int thread, int row) const {
    return values_ + pinned(Index(member) * Rows * Width + thread) + row * Width;
  }

  TORUS_INLINE void write_if(bool is_wanted, u32 use, int row, const T& value) {
    if (is_wanted) mine_[use % 2 * side + row * Width] = value;
  }

  // Replaces the values that are wanted.
  template <int Count>
  TORUS_INLINE void fetch(u32 use, const Place* places, const bool* is_wanted, T* values) const {
    for_each<Count>([&](auto k) {
      if (is_wanted[k]) values[k] = load_global(places[k] + use % 2 * side);
    });
  }

 private:
  static constexpr u64 side = u64{copies} * members * Rows * Width;

  T *values_, *mine_;
};

}  // namespace torus::kernel
