// The torus is one thread-block cluster: up to 16 blocks on neighbouring SMs, with a barrier in hardware and
// access to each other's shared memory. It needs sm_90.
//
// For: no trip to the L2 cache at all. Against: only 16 SMs do the arithmetic.


namespace torus::kernel {

// The `global` backend keeps to global memory here too.
template <bool InGlobalMemory>
struct ClusterBoards {
  template <class T, int Rows, int Width>
  using Board = GlobalBoard<T, Rows, Width>;
};
template <>
struct ClusterBoards<false> {
  template <class T, int Rows, int Width>
  using Board = ClusterBoard<T, Rows, Width>;
};

struct Sync : ClusterBoards<every_link_is_far> {
  static constexpr bool is_barrier = true;

  TORUS_INLINE static void wait() {
    if constexpr (every_link_is_far || summary_is_global) {
      cluster_sync();
    } else {
      cluster_sync_shared();
    }
  }
  // A block's shared memory must outlast the others' reading.
  TORUS_INLINE static void finish() { cluster_sync(); }
};

}  // namespace torus::kernel
