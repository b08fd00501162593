// The kernel ends at each exchange, and the host launches the next. `graph` replays recorded launches.
//
// For: works at any size, with no cooperative launch. Against: a launch costs microseconds, or about one from
// a graph, and nothing stays in registers or shared memory.


namespace torus::kernel {

struct Sync {
  template <class T, int Rows, int Width>
  using Board = GlobalBoard<T, Rows, Width>;
  static constexpr bool is_barrier = true;

  TORUS_INLINE static void wait() {}
  TORUS_INLINE static void finish() {}
};

}  // namespace torus::kernel
