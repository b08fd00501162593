// Temporal blocking on tiles that stay in registers. A tile runs `depth` rounds alone, each of which spoils
// more of its halo, and only then exchanges with other blocks.


namespace torus::kernel {

TORUS_KERNEL(group_threads, config.blocks_per_sm) void torus_kernel(const Arguments args) {
  const ThreadId self = ThreadId::in_block(blockIdx.x);
  const ThreadPosition me(self, self.group);
  Moment now = Moment::of(args, me.copy, 0);
  RegisterTile held;
  held.load<0>(args, args.in, me);

  Workspace space(args);
  Rounds<GroupSync> rounds(args, space, me);
  Either<Sync::crossing == Crossing::mailbox && !is_whole<Slot>, HaloByMail<Slot>, HaloByBuffer<Sync>>
      neighbours(args, space, me, held);
  u32 epoch = 0, left = args.rounds;
  for (; left > config.depth; left -= config.depth) {
    rounds.run(config.depth, epoch, held, now);
    neighbours.renew(held, left == args.rounds || left <= 2 * config.depth);
  }
  rounds.run(left, epoch, held, now);

  held.store_state(args, neighbours.place_for_state(), me);
  report_stop(args, me, now);
  Sync::finish();
}

}  // namespace torus::kernel
