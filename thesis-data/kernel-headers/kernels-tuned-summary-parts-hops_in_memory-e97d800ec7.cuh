// A summary that follows the table of legs (common/legs.cuh), where the nodes' totals cannot stay in
// registers: each hop is a sweep over them in global memory.



namespace torus::kernel {

template <class Total>
class HopsInMemory {
 public:
  TORUS_INLINE HopsInMemory(Workspace& space, const ThreadId& self)
      : self_(self),
        totals_(space.take_global<Total>(stride)),
        offered_(space.take_global<Total>(two_sides * config.most_flows * stride)),
        result_(space.take_global<double>(config.copies) + self.copy) {}

  TORUS_INLINE void add(const ThreadPosition& me, const Term* terms) {
    for_each<cells>([&](auto cell) {
      if (!me.owns(cell)) return;
      Total term{};
      term.add(term_for(term, terms[cell]), index_of(me.node(cell)));
      end_leg(-1, me.node(cell), term);
    });
  }

  TORUS_INLINE void send(u32 /*epoch*/) {}

  // One hop, between two waits. `space` is what the summaries have left.
  TORUS_INLINE void hop(i64 number, const Workspace& space) {
    i64 step = number;
    for_each<config.leg_count>([&](auto leg) {
      constexpr i64 steps = legs[decltype(leg)::value].steps();
      u32 epoch = 0;
      if (step >= 0 && step < steps)
        for_each_tile(self_, [&](const ThreadPosition& me) {
          hop_in_tile<decltype(leg)::value>(number, Coord(step), me, epoch++, space);
        });
      step -= steps;
    });
    __syncthreads();
  }

  TORUS_INLINE double receive(u32 /*epoch*/) const { return *result_; }

 private:
  // What the nodes send in that hop.
  TORUS_INLINE Total* offered(i64 hop, int flow) const {
    return offered_ + (hop % two_sides * config.most_flows + flow) * stride;
  }

  TORUS_INLINE void end_leg(i64 hop, const Node& node, const Total& total) {
    totals_[index_of(node)] = total;
    for_each<config.most_flows>([&](auto flow) { offered(hop + 1, flow)[index_of(node)] = total; });
    if (hop + 1 == config.hop_count && node.id == 0) *result_ = carried_result(total);
  }

  template <int L>
  TORUS_INLINE void hop_in_tile(i64 number, Coord step, const ThreadPosition& me, u32 epoch,
                                Workspace space) {
    constexpr int flow_count = legs[L].flow_count();
    Total arrived[flow_count][cells];
    for_each<flow_count>([&](auto flow) {
      using Stencil = Hop<2 * L + decltype(flow)::value>;
      using CrossBlock = CrossBlockByFields<Stencil, Total>;
      Total sent[1][cells], ghosts[room_for(Stencil::ghost_count)];
      for_each<cells>([&](auto cell) { sent[0][cell] = offered(number, flow)[index_of(me.node(cell))]; });
      Transport<Stencil, Total, CrossBlock> transport(space, me, CrossBlock({offered(number, flow)}, me));
      transport.send(epoch, sent);
      if constexpr (Stencil::shared_count > 0) group_sync();
      fill_with_own<Stencil>(sent, ghosts);
      transport.receive(epoch, sent, ghosts);
      for_each<cells>([&](auto cell) {
        arrived[flow][cell] = neighbour<Stencil, decltype(cell)::value, 0>(sent, ghosts);
      });
    });
    for_each<cells>([&](auto cell) {
      constexpr Leg leg = legs[L];
      if (!me.owns(cell)) return;
      const Node node = me.node(cell);
      Total total = totals_[index_of(node)];
      for (int flow = 0; flow < flow_count; ++flow) {
        if (!leg.reaches(flow, step, node.at)) continue;
        if (leg.receipt == Receipt::copy) total = {};
        total.merge(arrived[flow][cell]);
      }
      if (leg.receipt != Receipt::relay || step + 1 == leg.steps()) return end_leg(number, node, total);
      totals_[index_of(node)] = total;
      for_each<flow_count>(
          [&](auto flow) { offered(number + 1, flow)[index_of(node)] = arrived[flow][cell]; });
    });
  }

  ThreadId self_;
  Total *totals_, *offered_;
  double* result_;
};

}  // namespace torus::kernel
