// Renews a tile's rim from the tiles that own those nodes, over the sync policy's board and barrier.
#pragma once

#include "kernels/skeleton/patch.cuh"
#include "kernels/workspace.cuh"

namespace torus::kernel {

template <int Halo>
class Rim {
 public:
  TORUS_INLINE Rim(const Arguments& args, Workspace& space, const Seat& seat, const Patch& /*held*/)
      : board_(space, seat), out_(args.out) {
    for_each<cells>([&](auto cell) {
      is_shown_[cell] = seat.shows(cell, rim);
      const Owner owner = Owner::of(seat.node(cell).at);
      for_each<fields>([&](auto field) {
        is_rim_[field * cells + cell] = seat.is_in_rim(cell);
        places_[field * cells + cell] =
            board_.locate(owner.tile, owner.thread, owner.cell) + field * cells * team_threads;
      });
    });
  }

  TORUS_INLINE void renew(Patch& held) {
    if constexpr (rim.x + rim.y + rim.z == 0) return;
    if constexpr (!with_transport) return wait<Sync>();
    Real values[room_for(rows)];
    for_each<rows>([&](auto row) {
      values[row] = held.value[row / cells][row % cells];
      board_.write_if(is_shown_[row % cells], use_, row, values[row]);
    });
    wait<Sync>();
    board_.template fetch<rows>(use_++, places_, is_rim_, values);
    for_each<rows>([&](auto row) { held.value[row / cells][row % cells] = values[row]; });
  }

  TORUS_INLINE void* place_for_state() const { return out_; }

 private:
  static constexpr int fields = Phase<0>::inputs, rows = fields * cells;
  using Board = typename Sync::template Board<Real, rows, team_threads>;

  Board board_;
  void* out_;
  u32 use_ = 0;
  typename Board::Place places_[room_for(rows)];
  bool is_shown_[cells], is_rim_[room_for(rows)];
};

}  // namespace torus::kernel
