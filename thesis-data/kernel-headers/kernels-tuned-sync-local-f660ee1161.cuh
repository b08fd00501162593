// A torus that fits one warp or one block waits only for that.
//
// For: the cheapest wait there is, so what remains is the transport itself. Against: one SM does all the
// arithmetic of a torus, and the others are idle unless there are --copies.


namespace torus::kernel {

struct Sync {
  static constexpr Launch launch = Launch::one_block;
  static constexpr Crossing crossing = Crossing::global;
  static constexpr int wait_ns = 0;

  TORUS_INLINE static void wait() { group_sync(); }
  TORUS_INLINE static void finish() {}
};

}  // namespace torus::kernel
