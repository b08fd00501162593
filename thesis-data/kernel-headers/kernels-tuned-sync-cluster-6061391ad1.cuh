// The torus is one thread-block cluster: up to 16 blocks on neighbouring SMs, with a barrier in hardware and
// access to each other's shared memory. It needs sm_90.
//
// For: no trip to the L2 cache at all. Against: only 16 SMs do the arithmetic.


namespace torus::kernel {

struct Sync {
  static constexpr Launch launch = Launch::cluster;
  static constexpr Crossing crossing = Crossing::cluster;
  static constexpr int wait_ns = 200;

  TORUS_INLINE static void wait() {
    if constexpr (config.all_links_cross_blocks || config.summary_is_atomic) {
      cluster_sync();
    } else {
      cluster_sync_shared();
    }
  }
  // A block's shared memory must outlast the others' reading.
  TORUS_INLINE static void finish() { cluster_sync(); }
};

}  // namespace torus::kernel
