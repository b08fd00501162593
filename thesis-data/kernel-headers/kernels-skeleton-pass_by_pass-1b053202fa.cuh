// The entry of the skeletons that run `halo` rounds in each pass over memory.


namespace torus::kernel {

// The skeleton's own: one worker's share of `count` rounds, from one buffer to the other.
TORUS_INLINE void pass(const Arguments& args, const Worker& worker, const void* in, void* out, u32 turn,
                       u32 count);

TORUS_KERNEL(team_threads, blocks_per_sm) void torus_kernel(const Arguments args) {
  if constexpr (!is_persistent)
    return for_each_worker(
        args, [&](const Worker& worker) { pass(args, worker, args.in, args.out, args.turn, args.rounds); });
  for (u32 turn = 0; turn < args.rounds; turn += halo) {
    const bool flipped = turn / halo % 2 != 0;
    const u32 left = args.rounds - turn;
    for_each_worker(args, [&](const Worker& worker) {
      pass(args, worker, flipped ? args.out : args.in, flipped ? args.in : args.out, turn,
           left < halo ? left : halo);
    });
    wait<Sync>();
  }
}

}  // namespace torus::kernel
