// The persistent kernel: every node stays in its thread's registers from the first round to the last.
#pragma once

#include "kernels/skeleton/rim.cuh"
#include "kernels/skeleton/rounds.cuh"
#include "kernels/sync/team.cuh"

namespace torus::kernel {

// With a halo the tile runs that many rounds alone, each of which spoils more of its rim.
template <int Halo>
TORUS_INLINE void run_rounds(u32 count, Workspace& space, const Seat& seat, Patch& held, Moment& now) {
  u32 use = 0;
  if constexpr (Halo == 1) {
    Rounds<Sync>(space, seat).run(count, use, held, now);
  } else {
    Rounds<TeamSync> rounds(space, seat);
    Rim edges(space, seat);
    for (u32 renewal = 0; count > Halo; count -= Halo) {
      rounds.run(Halo, use, held, now);
      edges.renew(renewal++, held);
    }
    rounds.run(count, use, held, now);
  }
}

TORUS_KERNEL(teams* team_threads, blocks_per_sm) void torus_kernel(const Arguments args) {
  const Worker worker = Worker::in_block(blockIdx.x);
  if (teams > 1 && worker.copy >= copies) return;
  const Seat seat(worker, worker.member);
  Workspace space(args);
  Moment now = Moment::of(args, seat.copy, 0);

  Patch held;
  load_fields<fixed_buffers>(args.fixed, seat, held.fixed);
  load_fields<Phase<0>::inputs>(args.in, seat, held.value);
  run_rounds<halo>(args.rounds, space, seat, held, now);
  held.store_state(args, args.out, seat);
  report_stop(args, seat, now);
  Sync::finish();
}

}  // namespace torus::kernel
