// Renews a tile's rim from the tiles that own those nodes, once in `halo` rounds.
#pragma once

#include "kernels/skeleton/patch.cuh"
#include "kernels/workspace.cuh"

namespace torus::kernel {

class Rim {
 public:
  TORUS_INLINE Rim(Workspace& space, const Seat& seat) : space_(space), board_(space, seat) {
    for_each<cells>([&](auto cell) {
      is_shown_[cell] = seat.shows(cell, rim);
      is_rim_[cell] = !seat.is_padding() && !seat.owns(cell) && seat.is_within(cell, rim);
      owner_[cell] = Owner::of(seat.node(cell).at);
    });
  }

  TORUS_INLINE void renew(u32 use, Patch& held) {
    if constexpr (!with_transport && Sync::is_barrier) return wait<Sync>();
    for_each_value(is_shown_, [&](auto field, auto cell) {
      board_.write(use, field * cells + cell, held.value[field][cell]);
    });
    wait<Sync>();

    typename Board::Letter letters[room_for(fields)][cells];
    space_.retry([&] {
      for_each_value(is_rim_, [&](auto field, auto cell) {
        const Owner& owner = owner_[cell];
        letters[field][cell] = board_.peek(use, field * cells + owner.cell, owner.tile, owner.thread);
      });
      bool all = true;
      for_each_value(is_rim_,
                     [&](auto field, auto cell) { all &= Board::has_arrived(use, letters[field][cell]); });
      return all;
    });
    for_each_value(
        is_rim_, [&](auto field, auto cell) { held.value[field][cell] = Board::open(letters[field][cell]); });
  }

 private:
  static constexpr int fields = Phase<0>::inputs;
  using Board = typename Sync::template Board<Real, fields * cells, team_threads>;

  template <class Body>
  TORUS_INLINE static void for_each_value(const bool (&chosen)[cells], Body&& body) {
    for_each<fields>([&](auto field) {
      for_each<cells>([&](auto cell) {
        if (chosen[cell]) body(field, cell);
      });
    });
  }

  Workspace& space_;
  Board board_;
  bool is_shown_[cells], is_rim_[cells];
  Owner owner_[cells];
};

}  // namespace torus::kernel
