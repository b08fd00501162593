// Whole rounds on a tile that stays in registers: compute, send, wait, receive, and compute again.
#pragma once

#include "kernels/far_links.cuh"
#include "kernels/skeleton/summaries.cuh"

namespace torus::kernel {

template <class RoundSync>
class Rounds {
 public:
  TORUS_INLINE Rounds(Workspace& space, const Seat& seat)
      : seat_(seat), exchanges_(space, seat), summaries_(space, seat) {}

  // `use` counts the rounds that the boards have served.
  TORUS_INLINE void run(u32 count, u32& use, Patch& held, Moment& now) {
#pragma unroll round_unrolling
    for (u32 round = 0; round < count; ++round, ++use) {
      double totals[room_for(summary_count)];
      const auto checks = [&](const Node&, bool owned) { return Checks{held.nonfinite, owned}; };
      held.compute<0>(seat_, now, nullptr, totals, checks);
      for_each<exchanges, 1>([&](auto phase) {
        Real ghosts[room_for(Stencil<decltype(phase)::value>::ghost_count)];
        exchange(phase, use, held, ghosts, totals);
        held.compute<decltype(phase)::value>(seat_, now, ghosts, totals, checks);
      });
      now = now.next(held.stop);
    }
  }

 private:
  template <int P>
  struct Exchange {
    using Far = FarByBoard<Stencil<P>, Real, RoundSync>;
    Transport<Stencil<P>, Real, Far> transport;

    TORUS_INLINE Exchange(Workspace& space, const Seat& seat) : transport(space, seat, Far(space, seat)) {}
  };

  // All that comes between phases P - 1 and P.
  template <int P>
  TORUS_INLINE void exchange(Constant<P> phase, u32 use, const Patch& held, Real* ghosts, double* totals) {
    // A mailbox's messages are its waiting, so they go even when the transport is left out.
    constexpr bool sends = with_transport || (with_waiting && !RoundSync::is_barrier);
    auto& transport = exchanges_[phase].transport;

    if constexpr (sends) transport.send(use, held.value);
    add_terms_of<P - 1>(summaries_, seat_, held);
    for_each_summary_of<P - 1>(summaries_, [&](auto& summary, auto) { summary.send(use); });

    if constexpr (summary_does_the_waiting && Phase<P - 1>::terms > 0) {
      for_each_summary_of<P - 1>(summaries_, [&](auto& summary, auto) { summary.wait(use); });
    } else {
      wait<RoundSync>();
    }

    fill_with_own<Stencil<P>>(held.value, ghosts);
    if constexpr (sends) transport.receive(use, held.value, ghosts);
    if constexpr (!with_transport) fill_with_own<Stencil<P>>(held.value, ghosts);
    for_each<Phase<P - 1>::terms>([&](auto k) { totals[Phase<P - 1>::first_summary + k] = held.term[k][0]; });
    for_each_summary_of<P - 1>(summaries_,
                               [&](auto& summary, auto number) { totals[number] = summary.receive(use); });
  }

  Seat seat_;
  OneOfEach<Exchange, exchanges, 1> exchanges_;
  Summaries summaries_;
};

}  // namespace torus::kernel
