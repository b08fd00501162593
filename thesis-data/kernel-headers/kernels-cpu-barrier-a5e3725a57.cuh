// Where the CPU's threads wait for each other. OpenMP's own barrier spins for milliseconds, and if another
// program has taken a core, that is how long it keeps the thread that it waits for from running.


extern "C" int sched_yield() noexcept;

namespace torus::kernel {

class Barrier {
 public:
  // Each thread calls this once before any waits. OpenMP may give fewer threads than were asked for.
  void join() {
    __atomic_add_fetch(&threads_, 1, __ATOMIC_RELAXED);
#pragma omp barrier
  }

  void wait() {
    const u64 arrival = __atomic_fetch_add(&arrivals_, 1, __ATOMIC_ACQ_REL);
    const u64 all = (arrival / threads_ + 1) * threads_;
    for (u64 polls = 0; __atomic_load_n(&arrivals_, __ATOMIC_ACQUIRE) < all; ++polls)
      if (polls > patience) sched_yield();
  }

 private:
  static constexpr u64 patience = 4000;  // a few microseconds

  u64 threads_ = 0;
  alignas(64) u64 arrivals_ = 0;
};

}  // namespace torus::kernel
