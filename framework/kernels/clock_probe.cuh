// Measures the SM's real clock, which shows throttling, by counting its cycles against the GPU's wall clock.

__forceinline__ unsigned long long wall_clock_ns() {
  unsigned long long now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  return now;
}

// The wall clock moves in steps of up to a microsecond, so both ends are taken just after one.
__forceinline__ unsigned long long first_tick_after(unsigned long long time) {
  unsigned long long now = wall_clock_ns();
  while (now <= time) now = wall_clock_ns();
  return now;
}

extern "C" __global__ void torus_kernel(double* megahertz) {
  const unsigned long long start = first_tick_after(wall_clock_ns());
  const long long first_cycle = clock64();
  const unsigned long long end = first_tick_after(start + 30000);
  *megahertz = 1e3 * (clock64() - first_cycle) / (end - start);
}
