// The entry of the schedules that run `depth` rounds in each pass over memory.


namespace torus::kernel {

// The schedule's own: one group's share of `count` rounds, from one buffer to the other.
TORUS_INLINE void pass(const Arguments& args, const ThreadId& self, const void* in, void* out, u32 turn,
                       u32 count);

TORUS_KERNEL(group_threads, config.blocks_per_sm) void torus_kernel(const Arguments args) {
  if constexpr (!config.is_persistent)
    return for_each_group(args, [&](const ThreadId& self) {
      pass(args, self, args.in, args.out, args.course.turn, args.rounds);
    });
  for (u32 turn = 0; turn < args.rounds; turn += config.depth) {
    const bool flipped = turn / config.depth % 2 != 0;
    const u32 left = args.rounds - turn;
    for_each_group(args, [&](const ThreadId& self) {
      pass(args, self, flipped ? args.out : args.in, flipped ? args.in : args.out, turn,
           left < config.depth ? left : config.depth);
    });
    wait<Sync>();
  }
}

}  // namespace torus::kernel
