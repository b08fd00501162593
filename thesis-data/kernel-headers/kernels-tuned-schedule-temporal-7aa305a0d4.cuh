// Temporal blocking on a torus too large for the registers: each pass over memory loads a tile with its halo,
// runs `depth` rounds on it and stores what is not spoilt. Memory then limits the speed that many times less.


namespace torus::kernel {

TORUS_INLINE void pass(const Arguments& args, const ThreadId& self, const void* in, void* out, u32 turn,
                       u32 count) {
  u32 epoch = 0;
  for_each_tile(self, [&](const ThreadPosition& me) {
    Workspace space(args);
    Moment now = Moment::of(args, me.copy, turn);
    RegisterTile held;
    held.load<0>(args, in, me);
    Rounds<GroupSync>(args, space, me).run(count, epoch, held, now);
    held.store_state(args, out, me);
    report_stop(args, me, now);
  });
}

}  // namespace torus::kernel
