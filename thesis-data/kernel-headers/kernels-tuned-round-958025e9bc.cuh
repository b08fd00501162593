// A round on a tile in registers: compute, send, wait, receive, and compute again.



namespace torus::kernel {

// All of a model's summaries, each under the chosen policy.
template <int Number>
using SummaryNumber = Summary<typename Summarised<Number>::Total>;
using Summaries = OneOfEach<SummaryNumber, config.summary_count>;

// Calls body(summary, number) for those that take their terms from phase P.
template <int P, class Body>
TORUS_INLINE void for_each_summary_of(Summaries& summaries, Body&& body) {
  if constexpr (config.with_summary)
    for_each<Phase<P>::terms, Phase<P>::first_summary>(
        [&](auto number) TORUS_INLINED { body(summaries[number], number); });
}

template <int P>
TORUS_INLINE void add_terms_of(Summaries& summaries, const ThreadPosition& me, const RegisterTile& held) {
  for_each_summary_of<P>(summaries, [&](auto& summary, auto number) {
    summary.add(me, held.term[number - Phase<P>::first_summary]);
  });
}

// All that comes between two phases.
template <class RoundSync>
class Exchanges {
 public:
  TORUS_INLINE Exchanges(Workspace& space, const ThreadPosition& me)
      : space_(space), me_(me), links_(space, me), summaries_(space, me), rings_(space, me) {}

  // `epoch` counts the times that this exchange's buffers have served.
  template <int P>
  TORUS_INLINE void before(Constant<P> phase, u32 epoch, RegisterTile& held, Slot* ghosts, double* totals) {
    // A mailbox's messages are its waiting, so they go even when the transport is left out.
    constexpr bool sends =
        config.with_transport || (config.with_waiting && RoundSync::crossing == Crossing::mailbox);
    auto& transport = links_[phase].transport;

    // Send.
    if constexpr (sends) transport.send(epoch, held.value);
    links_[phase].any_node.send(epoch, held.value);
    rings_.template send<P>(epoch, held.value);
    add_terms_of<P - 1>(summaries_, me_, held);
    for_each_summary_of<P - 1>(summaries_, [&](auto& summary, auto) { summary.send(epoch); });

    // Wait: for totals that announce themselves, or by the sync. A streaming tile may have nobody to wait
    // for.
    if constexpr (config.pushes_totals && Phase<P - 1>::terms > 0) {
      for_each_summary_of<P - 1>(summaries_, [&](auto& summary, auto) { summary.wait(epoch); });
    } else if constexpr (!config.streams || Stencil<P>::any_shared || Stencil<P>::any_crossing) {
      wait<RoundSync>();
    }

    // Receive.
    transport.fill(held.value, ghosts);
    if constexpr (sends) transport.receive(epoch, held.value, ghosts);
    if constexpr (!config.with_transport) transport.fill(held.value, ghosts);
    space_.finish_wait();
    rings_.template receive<P>(epoch, held.ring);
    for_each<Phase<P - 1>::terms>([&](auto k) { totals[Phase<P - 1>::first_summary + k] = held.term[k][0]; });
    for_each_summary_of<P - 1>(summaries_, [&](auto& summary, auto number)
                                               TORUS_INLINED { totals[number] = summary.receive(epoch); });
  }

  template <int P>
  TORUS_INLINE const auto& any_node(Constant<P> phase) {
    return links_[phase].any_node;
  }

 private:
  template <int P>
  struct LinksOf {
    Neighbours<P, ByBuffer<RoundSync>> transport;
    AnyNodeFor<P, OthersInBuffer<P, RoundSync>> any_node;

    TORUS_INLINE LinksOf(Workspace& space, const ThreadPosition& me)
        : transport(space, me, {}), any_node(space, me, OthersInBuffer<P, RoundSync>(space, me)) {}
  };

  Workspace& space_;
  ThreadPosition me_;
  OneOfEach<LinksOf, config.last_phase, 1> links_;
  Summaries summaries_;
  Rings<RoundSync> rings_;
};

template <class RoundSync>
class Rounds {
 public:
  TORUS_INLINE Rounds(const Arguments& args, Workspace& space, const ThreadPosition& me)
      : args_(args), me_(me), exchange_(space, me) {}

  TORUS_INLINE void run(u32 count, u32& epoch, RegisterTile& held, Moment& now) {
    constexpr int unrolling = config.round_unrolling;
#pragma unroll unrolling
    for (u32 turn = 0; turn < count; ++turn, ++epoch) {
      double totals[room_for(config.summary_count)];
      run_phases<0, config.last_phase>(turn, epoch, held, now, totals);
      now = now.next(held.stop);
    }
  }

 private:
  // Those of a round, or of one pass of a cycle.
  template <int First, int Last>
  TORUS_INLINE void run_phases(u32 turn, u32 epoch, RegisterTile& held, Moment& now, double* totals) {
    const auto effects = [&](const Node& node, bool owned) {
      return Effects{held.nonfinite, owned, figures_of(args_, turn, node, owned)};
    };
    for_each<Last - First + 1, First>([&](auto phase) TORUS_INLINED {
      constexpr int P = decltype(phase)::value, level = Phase<First>::cycles;
      if constexpr (Phase<P>::cycles == level && Phase<P>::follows_exchange) {
        Slot ghosts[room_for(Stencil<P>::all_ghosts)];
        exchange_.before(phase, epoch_of<P>(epoch, now.passes), held, ghosts, totals);
        held.compute<P>(me_, now, ghosts, totals, effects, exchange_.any_node(phase));
      } else if constexpr (Phase<P>::cycles == level) {
        held.compute<P>(me_, now, nullptr, totals, effects);
      } else if constexpr (Phase<P>::cycles == level + 1 && Phase<P>::last_in_cycle >= 0) {
        constexpr u32 passes = Phase<P>::passes[level];
#pragma unroll 1
        for (now.passes.of[level] = 0; now.passes.of[level] < passes; ++now.passes.of[level])
          run_phases<P, Phase<P>::last_in_cycle>(turn, epoch, held, now, totals);
      }
    });
  }

  const Arguments& args_;
  ThreadPosition me_;
  Exchanges<RoundSync> exchange_;
};

}  // namespace torus::kernel
