// The links of one flow of a summary by hops, where the nodes stay in registers.



namespace torus::kernel {

// Where a leg stands.
struct HopStep {
  ThreadPosition me;
  u32 epoch;  // of the summary
  Coord number = 0;
  bool may_cross = true;  // whether any message may enter or leave the tile

  template <int L, int F>
  TORUS_INLINE bool reaches(Vec position) const {
    // Single numbers, since the compiler takes long to see through a copy of the table.
    constexpr int axis = legs[L].axis;
    constexpr Coord only_x = legs[L].only_x, only_y = legs[L].only_y;
    constexpr Flow flow = legs[L].flows[F];
    const bool takes_part = (only_x < 0 || position.x == only_x) && (only_y < 0 || position.y == only_y);
    if constexpr (flow.is_wave()) {
      // One comparison is left for each step.
      constexpr Coord never = -(1 << 30);
      const Coord own = flow.step_at(along<axis>(position));
      return number == (takes_part && own >= 0 && own < Coord(flow.steps) ? own : never);
    } else {
      return takes_part && flow.reaches(number, along<axis>(position));
    }
  }

  template <int L, int F>
  TORUS_INLINE bool is_received(int cell) const {
    return me.owns(cell) && reaches<L, F>(me.position(cell));
  }
};

// What a transport uses for the links that it cannot serve itself. Only the step's messages travel, except in
// a relay: there all links are used again and again, and the messages that come back keep a sender from
// getting too far ahead (buffers/mailbox.cuh). Any other link is used once in a summary, which ends for
// nobody until all have begun it.
template <int L, int F, class Total>
class HopCrossing {
  using Stencil = Hop<2 * L + F>;
  static constexpr bool relays = legs[L].receipt == Receipt::relay;
  // A mailbox is only for other blocks. Inside one, `global` can wait by a barrier and read through the L1
  // cache.
  static constexpr bool has_near = config.all_links_cross_blocks && Sync::crossing == Crossing::mailbox;
  using NearBuffer = GlobalBuffer<Total, has_near ? Stencil::crossing_count : 0, group_threads>;

 public:
  TORUS_INLINE HopCrossing(Workspace& space, const HopStep& step)
      : busy_{step}, far_(space, step.me), near_(space, step.me) {
    for_each<has_near ? Stencil::ghost_count : 0>([&](auto g) {
      constexpr Ghost ghost = Stencil::ghosts[decltype(g)::value];
      const Link link = link_to(step.me, ghost);
      is_near_[g] = !ghost.only_waits && link.is_used && link.in_tile;
      places_[g] = near_.locate(link.group, link.thread, ghost.crossing_entry + link.entry_shift);
    });
  }

  TORUS_INLINE void send(u32 turn, const Total (*own)[cells]) {
    if (busy_.step.may_cross) far_.send(epoch(), own, busy_);
    for_each<has_near ? Stencil::crossing_count : 0>([&](auto entry) {
      constexpr int cell = Stencil::crossing_cells[decltype(entry)::value].cell;
      near_.write_if(busy_.sends(cell), turn, entry, own[0][cell]);
    });
  }

  TORUS_INLINE void receive(u32 turn, Total* ghosts) const {
    for_each<has_near ? Stencil::ghost_count : 0>([&](auto g) {
      constexpr Ghost ghost = Stencil::ghosts[decltype(g)::value];
      const bool arrives = is_near_[g] && busy_.brings(ghost);
      near_.template fetch<1>(turn, places_ + g, &arrives, ghosts + g);
    });
    if (busy_.step.may_cross) far_.receive(epoch(), ghosts, busy_);
  }

 private:
  struct Busy {
    const HopStep& step;

    TORUS_INLINE bool sends(int cell) const {
      constexpr Vec offset = Stencil::reads[0].offset;
      return relays || step.reaches<L, F>(step.me.position(cell) - offset);
    }

    TORUS_INLINE bool brings(Ghost ghost) const {
      bool any = relays;
      for_each<cells>([&](auto cell) { any |= (ghost.readers >> cell & 1) && step.is_received<L, F>(cell); });
      return any;
    }
  };

  TORUS_INLINE u32 epoch() const {
    constexpr u32 steps = legs[L].steps();
    return relays ? busy_.step.epoch * steps + busy_.step.number : busy_.step.epoch;
  }

  Busy busy_;
  CrossBlockByBuffer<Stencil, Total, Sync, config.all_links_cross_blocks && !has_near> far_;
  NearBuffer near_;
  typename NearBuffer::Place places_[room_for(Stencil::ghost_count)];
  bool is_near_[room_for(Stencil::ghost_count)];
};

}  // namespace torus::kernel
