// A summary that follows the table of legs (common/legs.cuh), with each node's total in its thread's
// registers.
//
// Every hop travels by the chosen transport. Under a barrier, all wait for each. Under mailboxes a hop waits
// only as far as its leg's links reach: for the warp, or for the block, and at a tile's edge for the message.


namespace torus::kernel {

template <int L, class Total>
class LegInRegisters {
 public:
  // Legs take turns at the memory that `near` hands out. That of `far` is each one's own.
  TORUS_INLINE LegInRegisters(Workspace& far, Workspace& near, HopStep& step)
      : step_(step), flows_(far, near, step) {}

  TORUS_INLINE void run(Total (&totals)[1][cells]) {
    for_each<relays ? flow_count : 0>(
        [&](auto f) { for_each<cells>([&](auto cell) { flows_[f].passing[0][cell] = totals[0][cell]; }); });
    if constexpr (is_mailed && legs[L].flows[0].is_wave() && volume(tiles) > 1 && is_worth_versions) {
      follow_waves(totals);
    } else {
      hop_until<both>(steps, totals);
    }
    // The next leg writes where this one has read.
    wait_inside_tile<is_mailed && stays_in_warp>();
  }

 private:
  static constexpr int flow_count = legs[L].flow_count(), axis = legs[L].axis, both = (1 << flow_count) - 1;
  static constexpr Coord steps = legs[L].steps(), tile_length = along<axis>(tile_size);
  static constexpr bool relays = legs[L].receipt == Receipt::relay, adds = legs[L].receipt != Receipt::copy;
  // Following waves takes ten versions of a hop, and with several exact sums in a thread those take a minute
  // to compile.
  static constexpr bool is_worth_versions = cells * sizeof(Total) <= sizeof(math::ExactSum);
  static constexpr bool is_mailed = Sync::crossing == Crossing::mailbox;
  static constexpr bool stays_in_warp = Hop<2 * L>::stays_in_warp && Hop<2 * L + 1>::stays_in_warp;

  template <int F>
  struct FlowLinks {
    Transport<Hop<2 * L + F>, Total, HopCrossing<L, F, Total>> transport;
    Total passing[1][cells];  // what a relay sends next

    TORUS_INLINE FlowLinks(Workspace& far, Workspace& near, const HopStep& step)
        : transport(near, step.me, HopCrossing<L, F, Total>(far, step)) {}
  };

  template <bool OnlyWarp>
  TORUS_INLINE static void wait_inside_tile() {
    if constexpr (config.with_waiting) OnlyWarp ? __syncwarp() : group_sync();
  }

  // One step of the flows whose bits are set. `turn` counts the tile's steps.
  template <int Flows>
  TORUS_INLINE void hop(u32 turn, Total (&totals)[1][cells]) {
    const auto for_each_flow = [&](auto&& body) {
      for_each<flow_count>([&](auto f) {
        if constexpr (Flows >> decltype(f)::value & 1) body(f, relays ? flows_[f].passing : totals);
      });
    };
    for_each_flow([&](auto f, auto& sent) { flows_[f].transport.send(turn, sent); });
    if constexpr (is_mailed) {
      wait_inside_tile<stays_in_warp>();
    } else {
      wait<Sync>();
    }
    Total arrived[flow_count][cells];
    for_each_flow([&](auto f, auto& sent) {
      using Stencil = Hop<2 * L + decltype(f)::value>;
      Total ghosts[room_for(Stencil::ghost_count)];
      fill_with_own<Stencil>(sent, ghosts);
      flows_[f].transport.receive(turn, sent, ghosts);
      for_each<cells>(
          [&](auto cell) { arrived[f][cell] = neighbour<Stencil, decltype(cell)::value, 0>(sent, ghosts); });
    });
    for_each_flow([&](auto f, auto&) {
      for_each<cells>([&](auto cell) {
        if constexpr (relays) flows_[f].passing[0][cell] = arrived[f][cell];
        if (!step_.is_received<L, decltype(f)::value>(cell)) return;
        if constexpr (adds) {
          totals[0][cell].merge(arrived[f][cell]);
        } else {
          totals[0][cell] = arrived[f][cell];
        }
      });
    });
  }

  template <int Flows>
  TORUS_INLINE void hop_until(Coord end, Total (&totals)[1][cells]) {
    constexpr int unrolling = is_mailed && sizeof(Total) == 8 ? 4 : 1;
#pragma unroll unrolling
    for (; step_.number < end; ++step_.number) hop<Flows>(step_.number, totals);
  }

  // A wave is in one tile at a time. So a tile takes only the steps in which one is there, and looks at its
  // mailboxes only as one enters or leaves.
  TORUS_INLINE void follow_waves(Total (&totals)[1][cells]) {
    constexpr Leg leg = legs[L];
    const Vec corner = step_.me.corner;
    const auto misses = [](i64 only, Coord from, Coord side) {
      return only >= 0 && Index(only - from) >= Index(side);
    };
    if (misses(leg.only_x, corner.x, tile_size.x) || misses(leg.only_y, corner.y, tile_size.y)) return;
    const Coord low = along<axis>(corner);
    const Coord length = along<axis>(extent) % tile_length == 0
                             ? tile_length
                             : min(Coord{tile_length}, along<axis>(extent) - low);
    Coord enters[flow_count];
    int met = 0;
    for_each<flow_count>([&](auto f) {
      constexpr Flow flow = legs[L].flows[decltype(f)::value];
      enters[f] = flow.step_at(flow.first_drift > 0 ? low : low + length - 1);
      met |= (enters[f] < Coord(flow.steps) && enters[f] + length >= 0) << f;
    });
    if (flow_count == 2 && met == both) return follow_both(enters, length, totals);
    for_each<flow_count>([&](auto f) TORUS_INLINED {
      if (met == 1 << f) follow_one<decltype(f)::value>(enters[f], length, totals);
    });
  }

  // All others wait for this tile now, so nothing is decided on the wave's way.
  template <int F>
  TORUS_INLINE void follow_one(Coord enters, Coord length, Total (&totals)[1][cells]) {
    constexpr int unrolling = sizeof(Total) * cells <= 8 && tile_length <= warp_size ? tile_length : 1;
    hop_of_wave<F>(enters, 0, true, totals);
#pragma unroll unrolling
    for (Coord turn = 1; turn < length; ++turn) hop_of_wave<F>(enters, turn, false, totals);
    hop_of_wave<F>(enters, length, true, totals);
  }

  template <int F>
  TORUS_INLINE void hop_of_wave(Coord enters, Coord turn, bool may_cross, Total (&totals)[1][cells]) {
    step_.number = enters + turn;
    step_.may_cross = may_cross;
    hop<1 << F>(turn, totals);
  }

  // Where the waves meet or part, they move at the same time.
  TORUS_INLINE void follow_both(const Coord* enters, Coord length, Total (&totals)[1][cells]) {
    while (step_.number < steps) {
      Coord end = steps;
      int present = 0;
      step_.may_cross = false;
      for_each<flow_count>([&](auto f) {
        const Coord now = step_.number, leaves = enters[f] + length;
        if (now > leaves) return;
        step_.may_cross |= now == enters[f] || now == leaves;
        present |= (now > enters[f]) << f;
        end = min(end, now < enters[f] ? enters[f] : leaves);
      });
      if (step_.may_cross) {
        hop<both>(step_.number, totals);
        ++step_.number;
        continue;
      }
      for_each<both, 1>([&](auto flows) TORUS_INLINED {
        if (present == flows) hop_until<decltype(flows)::value>(end, totals);
      });
      step_.number = end;
    }
  }

  HopStep& step_;
  OneOfEach<FlowLinks, flow_count> flows_;
};

template <class Total>
class HopsInRegisters {
 public:
  TORUS_INLINE HopsInRegisters(Workspace& space, const ThreadPosition& me)
      : me_(me),
        far_(space.take_part(Room::far_shared, Room::far_global)),
        near_(space.take_part(Room::near_shared, Room::near_global)) {}

  TORUS_INLINE void add(const ThreadPosition& me, const Term* terms) {
    for_each<cells>([&](auto cell) {
      totals_[cell] = {};
      totals_[cell].add(term_for(Total{}, terms[cell]), index_of(me.node(cell)));
    });
  }

  TORUS_INLINE void send(u32 /*epoch*/) {}

  TORUS_INLINE double receive(u32 epoch) {
    Journey journey{me_, far_, near_, epoch};
    for_each<cells>([&](auto cell) { journey.totals[0][cell] = totals_[cell]; });
    for_each<config.leg_count>([&](auto leg) TORUS_INLINED {
      if constexpr (is_long) {
        journey = after_leg<decltype(leg)::value>(journey);
      } else {
        take_leg<decltype(leg)::value>(journey);
      }
    });
    return carried_result(journey.totals[0][0]);
  }

 private:
  using Room = HopRoom<sizeof(Total)>;

  // The time that a function takes to compile grows with the square of its length. So past one exact sum of
  // one node a thread, each leg is a function of its own.
  static constexpr bool is_long = config.summary_count > 1 || cells * sizeof(Total) > sizeof(math::ExactSum);

  struct Journey {
    ThreadPosition me;
    Workspace far, near;
    u32 epoch;
    Total totals[1][cells];
  };

  // A leg's links are found again whenever it runs, since those of all would not fit the registers.
  template <int L>
  TORUS_INLINE static void take_leg(Journey& journey) {
    Workspace near = journey.near;
    HopStep step{journey.me, journey.epoch};
    LegInRegisters<L, Total>(journey.far, near, step).run(journey.totals);
  }

  template <int L>
  TORUS_OUTLINE static Journey after_leg(Journey journey) {
    take_leg<L>(journey);
    return journey;
  }

  ThreadPosition me_;
  Workspace far_, near_;
  Total totals_[cells];
};

}  // namespace torus::kernel
