// A block waits only for the values that it needs: the message is its own signal (buffers/mailbox.cuh).
//
// For: one trip through the L2 cache, where a grid sync and a read take three. Against: messages are twice
// the size of their values, and all blocks must be on the GPU at once, or one would wait for another that
// never runs. Under --halo, schedule/parts/halo_by_mail.cuh sends messages that need no tag.


namespace torus::kernel {

struct Sync {
  static constexpr Launch launch = Launch::cooperative;
  static constexpr Crossing crossing = Crossing::mailbox;
  static constexpr int wait_ns = 500;

  // For the links inside the block. Waiting for other blocks happens as their boxes are read.
  TORUS_INLINE static void wait() { group_sync(); }
  TORUS_INLINE static void finish() {}
};

}  // namespace torus::kernel
