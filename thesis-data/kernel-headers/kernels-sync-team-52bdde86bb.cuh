// Waiting for one team alone. It serves `local`, and the rounds between exchanges under --halo.


namespace torus::kernel {

struct TeamSync {
  template <class T, int Rows, int Width>
  using Board = GlobalBoard<T, Rows, Width>;
  static constexpr bool is_barrier = true;

  TORUS_INLINE static void wait() { team_sync(); }
  TORUS_INLINE static void finish() {}
};

}  // namespace torus::kernel
