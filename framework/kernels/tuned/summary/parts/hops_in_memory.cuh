// The summary of hops.cuh, where the nodes' running totals cannot stay in registers: each hop is a sweep over
// them in global memory.
#pragma once

#include "kernels/tuned/cross_block.cuh"

#ifndef TORUS_GENERATED
#include "kernels/tuned/sync/grid.cuh"
#include "kernels/tuned/transport/shuffle.cuh"
#endif

namespace torus::kernel {

template <class Total>
class HopsInMemory {
 public:
  TORUS_INLINE HopsInMemory(Workspace& space, const ThreadId& self)
      : self_(self),
        own_(space.take_global<Total>(stride)),
        running_(space.take_global<Total>(two_sides * stride)) {}

  TORUS_INLINE void add(const ThreadPosition& me, const Real* terms) {
    for_each<cells>([&](auto cell) {
      const Index index = index_of(me.node(cell));
      Total term{};
      term.add(terms[cell], index);
      if (me.owns(cell)) own_[index] = term;
    });
  }

  TORUS_INLINE void send(u32 /*epoch*/) {}

  // One hop, between two waits. `space` is what the summaries have left.
  TORUS_INLINE void hop(i64 number, const Workspace& space) {
    constexpr i64 first_y = extent.x - 1, first_z = first_y + extent.y - 1;
    if (number < first_y) {
      hop_along<0>(number, number == 0, space);
    } else if (number < first_z) {
      hop_along<1>(number, number == first_y, space);
    } else {
      hop_along<2>(number, number == first_z, space);
    }
    __syncthreads();
  }

  // Every node now has the same total.
  TORUS_INLINE double receive(u32 /*epoch*/) const {
    return after(config.hop_count - 1)[self_.copy * nodes].template result<Real>();
  }

 private:
  TORUS_INLINE Total* after(i64 hop) const { return hop < 0 ? own_ : running_ + hop % 2 * stride; }

  template <int Axis>
  TORUS_INLINE void hop_along(i64 number, bool is_first, const Workspace& space) {
    using Stencil = Ring<Axis>;
    using CrossBlock = CrossBlockByFields<Stencil, Total>;
    if constexpr (Stencil::read_count > 0) {
      u32 epoch = 0;
      for_each_tile(self_, [&](const ThreadPosition& me) {
        Total running[1][cells], ghosts[room_for(Stencil::ghost_count)];
        for_each<cells>([&](auto cell) { running[0][cell] = after(number - 1)[index_of(me.node(cell))]; });
        Workspace rest = space;
        Transport<Stencil, Total, CrossBlock> transport(rest, me, CrossBlock(after(number - 1), me));
        transport.send(epoch, running);
        if constexpr (Stencil::shared_count > 0) group_sync();
        fill_with_own<Stencil>(running, ghosts);
        transport.receive(epoch++, running, ghosts);

        for_each<cells>([&](auto cell) {
          if (!me.owns(cell)) return;
          const Index index = index_of(me.node(cell));
          // A node's own term for a new axis is its total along the last.
          if (is_first && number > 0) own_[index] = running[0][cell];
          Total total = neighbour<Stencil, decltype(cell)::value, 0>(running, ghosts);
          total.merge(own_[index]);
          after(number)[index] = total;
        });
      });
    }
  }

  ThreadId self_;
  Total *own_, *running_;
};

}  // namespace torus::kernel
