// All that comes between two phases, for a tile in registers: send, wait, receive.


namespace torus::kernel {

template <class RoundSync>
class Exchanges {
 public:
  TORUS_INLINE Exchanges(Workspace& space, const Seat& seat)
      : seat_(seat), links_(space, seat), summaries_(space, seat) {}

  // `use` counts the rounds that the boards have served.
  template <int P>
  TORUS_INLINE void before(Constant<P> phase, u32 use, const Patch& held, Real* ghosts, double* totals) {
    // A mailbox's messages are its waiting, so they go even when the transport is left out.
    constexpr bool sends = with_transport || (with_waiting && !RoundSync::is_barrier);
    auto& transport = links_[phase].transport;

    if constexpr (sends) transport.send(use, held.value);
    add_terms_of<P - 1>(summaries_, seat_, held);
    for_each_summary_of<P - 1>(summaries_, [&](auto& summary, auto) { summary.send(use); });

    if constexpr (summary_does_the_waiting && Phase<P - 1>::terms > 0) {
      for_each_summary_of<P - 1>(summaries_, [&](auto& summary, auto) { summary.wait(use); });
    } else if constexpr (!marches || Stencil<P>::shared_row_count + Stencil<P>::far_row_count > 0) {
      wait<RoundSync>();
    }

    fill_with_own<Stencil<P>>(held.value, ghosts);
    if constexpr (sends) transport.receive(use, held.value, ghosts);
    if constexpr (!with_transport) fill_with_own<Stencil<P>>(held.value, ghosts);
    for_each<Phase<P - 1>::terms>([&](auto k) { totals[Phase<P - 1>::first_summary + k] = held.term[k][0]; });
    for_each_summary_of<P - 1>(summaries_,
                               [&](auto& summary, auto number) { totals[number] = summary.receive(use); });
  }

 private:
  template <int P>
  struct LinksOf {
    using Far = FarByBoard<Stencil<P>, Real, RoundSync>;
    Transport<Stencil<P>, Real, Far> transport;

    TORUS_INLINE LinksOf(Workspace& space, const Seat& seat) : transport(space, seat, Far(space, seat)) {}
  };

  Seat seat_;
  OneOfEach<LinksOf, exchanges, 1> links_;
  Summaries summaries_;
};

}  // namespace torus::kernel
