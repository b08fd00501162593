// The links that a transport cannot serve inside a tile. They go through a board of the sync policy's choice,
// or, where tiles are loaded from global memory in turn, straight to that memory.
#pragma once

#include "kernels/boards/global.cuh"
#include "kernels/links.cuh"

namespace torus::kernel {

TORUS_INLINE bool goes_far(const Link& link, Ghost ghost) {
  return link.is_used && (!link.in_tile || (every_link_is_far && !ghost.only_waits));
}

template <class Stencil, class T, class Sync>
class FarByBoard {
 public:
  TORUS_INLINE FarByBoard(Workspace& space, const Seat& seat) : space_(space), board_(space, seat) {
    constexpr Vec radius = Stencil::radius;
    constexpr Vec distance = {tiles.x > 1 ? radius.x : 0, tiles.y > 1 ? radius.y : 0,
                              tiles.z > 1 ? radius.z : 0};
    for_each<cells>([&](auto cell) {
      is_wanted_[cell] = halo > 1 || (every_link_is_far ? seat.owns(cell) : seat.shows(cell, distance));
    });
  }

  TORUS_INLINE void send(u32 use, const Links<Stencil>& /*links*/, const T (*own)[cells]) {
    for_each<Stencil::far_row_count>([&](auto r) {
      constexpr Row row = Stencil::far_rows[decltype(r)::value];
      if (is_wanted_[row.cell]) board_.write(use, r, own[row.slot][row.cell]);
    });
  }

  // All reads start before the first is looked at, so that they take one trip to memory together.
  TORUS_INLINE void receive(u32 use, const Links<Stencil>& links, T* ghosts) {
    typename Board::Letter letters[room_for(Stencil::ghost_count)];
    space_.retry([&] {
      for_each_far(links, [&](auto g, Ghost ghost, const Link& link) {
        letters[g] = board_.peek(use, ghost.far_row + link.row_shift, link.member, link.thread);
      });
      bool all = true;
      for_each_far(links, [&](auto g, Ghost, const Link&) { all &= Board::has_arrived(use, letters[g]); });
      return all;
    });
    for_each_far(links, [&](auto g, Ghost ghost, const Link& link) {
      note_read(!ghost.only_waits, board_.address(use, ghost.far_row, link.member, link.thread));
      ghosts[g] = Board::open(letters[g]);
    });
  }

 private:
  using Board = typename Sync::template Board<T, Stencil::far_row_count, team_threads>;

  template <class Body>
  TORUS_INLINE static void for_each_far(const Links<Stencil>& links, Body&& body) {
    for_each<Stencil::ghost_count>([&](auto g) {
      constexpr Ghost ghost = Stencil::ghosts[decltype(g)::value];
      if constexpr (ghost.by_far) {
        if (goes_far(links.to[g], ghost)) body(g, ghost, links.to[g]);
      }
    });
  }

  Workspace& space_;
  Board board_;
  bool is_wanted_[cells];
};

// `buffer` already holds every node's value.
template <class Stencil, class T>
class FarByBuffer {
 public:
  TORUS_INLINE FarByBuffer(const T* buffer, const Seat& seat)
      : buffer_(buffer + seat.copy * nodes), origin_(seat.origin()) {}

  // Loading here lets these loads overlap those of the tile itself.
  TORUS_INLINE void send(u32 /*use*/, const Links<Stencil>& links, const T (* /*own*/)[cells]) {
    for_each<Stencil::ghost_count>([&](auto g) {
      constexpr Ghost ghost = Stencil::ghosts[decltype(g)::value];
      if (!is_loaded(links.to[g], ghost)) return;
      const T* address = buffer_ + ghost.slot * stride + index_in(extent, wrap(origin_ + ghost.position));
      note_read(links.to[g].is_used, address);
      values_[g] = load_global(address);
    });
  }

  TORUS_INLINE void receive(u32 /*use*/, const Links<Stencil>& links, T* ghosts) const {
    for_each<Stencil::ghost_count>([&](auto g) {
      constexpr Ghost ghost = Stencil::ghosts[decltype(g)::value];
      if (is_loaded(links.to[g], ghost)) ghosts[g] = values_[g];
    });
  }

 private:
  TORUS_INLINE static bool is_loaded(const Link& link, Ghost ghost) {
    return ghost.by_far && (every_link_is_far || !link.in_tile);
  }

  const T* buffer_;
  Vec origin_;
  T values_[room_for(Stencil::ghost_count)];
};

}  // namespace torus::kernel
