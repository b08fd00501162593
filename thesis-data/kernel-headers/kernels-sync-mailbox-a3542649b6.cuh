// A block waits only for the values that it needs: the message is its own signal (boards/mail.cuh).
//
// For: one trip through the L2 cache, where a grid sync and a read take three. Against: messages are twice
// the size of their values, and all blocks must be on the GPU at once, or one would wait for another that
// never runs. Under a halo, rim/mail.cuh takes the board's place, with messages that need no tag.


namespace torus::kernel {

struct Sync {
  template <class T, int Rows, int Width>
  using Board = MailBoard<T, Rows, Width>;
  static constexpr bool is_barrier = false;

  // For the links inside the block. Waiting for other blocks happens as their boxes are read.
  TORUS_INLINE static void wait() { team_sync(); }
  TORUS_INLINE static void finish() {}
};

}  // namespace torus::kernel
