// Links inside a block go through shared memory, and only those between blocks through global memory.
//
// For: shared memory answers in about 30 cycles. Against: every value is stored and then loaded, the block
// must wait in between, and the threads on a tile's edge still wait for global memory.
#pragma once

#include "kernels/boards/shared.cuh"
#include "kernels/far_links.cuh"

namespace torus::kernel {

template <class Stencil, class T, class Far>
class Transport {
 public:
  TORUS_INLINE Transport(Workspace& space, const Seat& seat, Far far)
      : links_(seat), shared_(space, seat), global_(far) {}

  TORUS_INLINE void send(u32 use, const T (*own)[cells]) {
    global_.send(use, links_, own);
    for_each<Stencil::shared_row_count>([&](auto r) {
      constexpr Row row = Stencil::shared_rows[decltype(r)::value];
      shared_.write(use, r, own[row.slot][row.cell]);
    });
  }

  TORUS_INLINE void receive(u32 use, const T (* /*own*/)[cells], T* ghosts) {
    for_each<Stencil::ghost_count>([&](auto g) {
      constexpr Ghost ghost = Stencil::ghosts[decltype(g)::value];
      const Link& link = links_.to[g];
      if (ghost.by_shared && link.in_tile) {
        const T* address = shared_.address(use, ghost.shared_row + link.row_shift, link.thread);
        note_read(link.is_used, address);
        ghosts[g] = *address;
      }
    });
    global_.receive(use, links_, ghosts);
  }

 private:
  Links<Stencil> links_;
  SharedBoard<T, Stencil::shared_row_count> shared_;
  Far global_;
};

}  // namespace torus::kernel
