// The kernel ends at each exchange, as under `launch`, and the host replays a recording of many launches.
//
// For: a launch then costs about one microsecond. Against: nothing stays in registers or shared memory.


namespace torus::kernel {

struct Sync {
  static constexpr Launch launch = Launch::graph;
  static constexpr Crossing crossing = Crossing::global;
  static constexpr int wait_ns = 1400;

  TORUS_INLINE static void wait() {}
  TORUS_INLINE static void finish() {}
};

}  // namespace torus::kernel
