// A summary over the torus's own links. In each hop a node takes its western neighbour's running total and
// adds its own term, so after W - 1 hops all know their row's total. The columns follow, and then the third
// axis.
//
// For: needs nothing but neighbours, as on a machine wired as a torus. Against: every hop is a whole
// exchange.
#pragma once

#include "kernels/tuned/summary/parts/hops_in_memory.cuh"

namespace torus::kernel {

template <class Total>
class HopsInRegisters {
 public:
  static constexpr Totals totals = Totals::per_node;

  TORUS_INLINE HopsInRegisters(Workspace& space, const ThreadPosition& me) : rings_(space, me) {}

  TORUS_INLINE void add(const ThreadPosition& me, const Real* terms) {
    for_each<cells>([&](auto cell) {
      running_[0][cell] = {};
      running_[0][cell].add(terms[cell], index_of(me.node(cell)));
    });
  }

  TORUS_INLINE void send(u32 /*epoch*/) {}

  TORUS_INLINE double receive(u32 /*epoch*/) {
    for_each<3>([&](auto axis) { rings_[axis].go_round(running_); });
    return running_[0][0].template result<Real>();
  }

 private:
  template <int Axis>
  class Hops {
   public:
    TORUS_INLINE Hops(Workspace& space, const ThreadPosition& me)
        : transport_(space, me, CrossBlock(space, me)) {}

    TORUS_INLINE void go_round(Total (&running)[1][cells]) {
      if constexpr (side > 1) {
        Total own[cells], ghosts[room_for(Ring<Axis>::ghost_count)];
        for_each<cells>([&](auto cell) { own[cell] = running[0][cell]; });
        for (Coord hop = 1; hop < side; ++hop, ++epoch_) {
          transport_.send(epoch_, running);
          wait<Sync>();
          fill_with_own<Ring<Axis>>(running, ghosts);
          transport_.receive(epoch_, running, ghosts);
          Total passed[cells];
          for_each<cells>([&](auto cell) {
            passed[cell] = neighbour<Ring<Axis>, decltype(cell)::value, 0>(running, ghosts);
          });
          for_each<cells>([&](auto cell) { (running[0][cell] = passed[cell]).merge(own[cell]); });
        }
      }
    }

   private:
    static constexpr Coord side = Axis == 0 ? extent.x : Axis == 1 ? extent.y : extent.z;
    using CrossBlock = CrossBlockByBuffer<Ring<Axis>, Total, Sync>;

    Transport<Ring<Axis>, Total, CrossBlock> transport_;
    u32 epoch_ = 0;
  };

  OneOfEach<Hops, 3> rings_;
  Total running_[1][cells];
};

template <class Total>
using Summary = Either<stays_in_registers, HopsInRegisters<Total>, HopsInMemory<Total>>;

}  // namespace torus::kernel
