// The persistent kernel: every node stays in its thread's registers from the first round to the last.


namespace torus::kernel {

// The kinds are in rim/. It is a template so that, where there is no halo, it need not be defined.
template <int Halo>
class Rim;

// Returns the buffer that is to take the state.
template <int Halo>
TORUS_INLINE void* run_rounds(const Arguments& args, const Seat& seat, Patch& held, Moment& now) {
  Workspace space(args);
  u32 use = 0, count = args.rounds;
  if constexpr (Halo == 1) {
    Rounds<Sync>(space, seat).run(count, use, held, now);
    return args.in;  // the other buffer is the workspace
  } else {
    // The tile runs that many rounds alone, each of which spoils more of its rim.
    Rounds<TeamSync> rounds(space, seat);
    Rim<Halo> edges(args, space, seat, held);
    for (; count > Halo; count -= Halo) {
      rounds.run(Halo, use, held, now);
      edges.renew(held);
    }
    rounds.run(count, use, held, now);
    return edges.place_for_state();
  }
}

TORUS_KERNEL(teams* team_threads, blocks_per_sm) void torus_kernel(const Arguments args) {
  const Worker worker = Worker::in_block(blockIdx.x);
  if (teams > 1 && worker.copy >= copies) return;
  const Seat seat(worker, worker.member);
  Moment now = Moment::of(args, seat.copy, 0);

  Patch held;
  load_fields<fixed_buffers>(args.fixed, seat, held.fixed);
  load_fields<Phase<0>::inputs>(args.in, seat, held.value);
  void* const buffer = run_rounds<halo>(args, seat, held, now);
  held.store_state(args, buffer, seat);
  report_stop(args, seat, now);
  Sync::finish();
}

}  // namespace torus::kernel
