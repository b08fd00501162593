// The kernel ends at each exchange, and the host launches the next.
//
// For: works at any size, with no cooperative launch. Against: a launch costs microseconds, and nothing stays
// in registers or shared memory.


namespace torus::kernel {

struct Sync {
  static constexpr Launch launch = Launch::per_exchange;
  static constexpr Crossing crossing = Crossing::global;
  static constexpr int wait_ns = 3500;

  TORUS_INLINE static void wait() {}
  TORUS_INLINE static void finish() {}
};

}  // namespace torus::kernel
