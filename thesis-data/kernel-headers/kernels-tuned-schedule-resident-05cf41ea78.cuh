// The persistent kernel: every node stays in its thread's registers from the first round to the last.


namespace torus::kernel {

TORUS_KERNEL(config.groups_per_block* group_threads, config.blocks_per_sm)
void torus_kernel(const Arguments args) {
  const ThreadId self = ThreadId::in_block(blockIdx.x);
  if (config.groups_per_block > 1 && self.copy >= config.copies) return;
  const ThreadPosition me(self, self.group);
  Moment now = Moment::of(args, me.copy, 0);
  RegisterTile held;
  held.load<0>(args, args.in, me);

  Workspace space(args);
  u32 epoch = 0;
  Rounds<Sync>(args, space, me).run(args.rounds, epoch, held, now);

  held.store_state(args, args.in, me);  // the other buffer is the workspace
  report_stop(args, me, now);
  Sync::finish();
}

}  // namespace torus::kernel
