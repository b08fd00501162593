// A halo on a torus too large for the registers: each pass over memory loads a tile with its rim, runs `halo`
// rounds on it and stores what is not spoilt. Memory then limits the speed that many times less.


namespace torus::kernel {

TORUS_INLINE void pass(const Arguments& args, const Worker& worker, const void* in, void* out, u32 turn,
                       u32 count) {
  u32 use = 0;
  for_each_tile(worker, [&](const Seat& seat) {
    Workspace space(args);
    Moment now = Moment::of(args, seat.copy, turn);
    Patch held;
    load_fields<fixed_buffers>(args.fixed, seat, held.fixed);
    load_fields<Phase<0>::inputs>(in, seat, held.value);

    Rounds<TeamSync>(space, seat).run(count, use, held, now);
    held.store_state(args, out, seat);
    report_stop(args, seat, now);
  });
}

}  // namespace torus::kernel
