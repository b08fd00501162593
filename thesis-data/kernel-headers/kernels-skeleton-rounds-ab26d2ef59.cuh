// Whole rounds on a tile that stays in registers: compute, exchange, and compute again.


namespace torus::kernel {

template <class RoundSync>
class Rounds {
 public:
  TORUS_INLINE Rounds(Workspace& space, const Seat& seat) : seat_(seat), exchange_(space, seat) {}

  // `use` counts the rounds that the boards have served.
  TORUS_INLINE void run(u32 count, u32& use, Patch& held, Moment& now) {
#pragma unroll round_unrolling
    for (u32 round = 0; round < count; ++round, ++use) {
      double totals[room_for(summary_count)];
      const auto checks = [&](const Node&, bool owned) { return Checks{held.nonfinite, owned}; };
      held.compute<0>(seat_, now, nullptr, totals, checks);
      for_each<exchanges, 1>([&](auto phase) {
        Real ghosts[room_for(Stencil<decltype(phase)::value>::ghost_count)];
        exchange_.before(phase, use, held, ghosts, totals);
        held.compute<decltype(phase)::value>(seat_, now, ghosts, totals, checks);
      });
      now = now.next(held.stop);
    }
  }

 private:
  Seat seat_;
  Exchanges<RoundSync> exchange_;
};

}  // namespace torus::kernel
