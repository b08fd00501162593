// A halo on a torus too large for the registers: each pass over memory loads a tile with its rim, runs `halo`
// rounds on it and stores what is not spoilt. Memory then limits the speed that many times less.
#pragma once

#include "kernels/skeleton/rounds.cuh"
#include "kernels/sync/team.cuh"

namespace torus::kernel {

TORUS_INLINE void pass(const Arguments& args, const void* in, void* out, u32 turn, u32 count) {
  for_each_worker(args, [&](const Worker& worker) {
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
  });
}

TORUS_KERNEL(team_threads, blocks_per_sm) void torus_kernel(const Arguments args) {
  if constexpr (!is_persistent) return pass(args, args.in, args.out, args.turn, args.rounds);
  for (u32 turn = 0; turn < args.rounds; turn += halo) {
    const bool flipped = turn / halo % 2 != 0;
    const u32 left = args.rounds - turn;
    pass(args, flipped ? args.out : args.in, flipped ? args.in : args.out, turn, left < halo ? left : halo);
    wait<Sync>();
  }
}

}  // namespace torus::kernel
