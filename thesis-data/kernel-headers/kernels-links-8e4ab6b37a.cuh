// For each ghost of a stencil, the thread that holds it. Worked out once, before the rounds.


namespace torus::kernel {

// Whether the torus ends inside a patch. If not, a ghost is in the same cell for every thread.
constexpr bool ragged =
    is_resident && halo == 1 && (extent.x % patch.x | extent.y % patch.y | extent.z % patch.z) != 0;

struct Link {
  u32 member;
  int thread;
  int row_shift;  // added to the ghost's row
  bool is_used, in_tile, in_warp;
};

TORUS_INLINE Link link_to(const Seat& seat, Ghost ghost) {
  // Ghosts in the same patch then share one calculation, and so its registers.
  const auto patch_of = [](Coord position, Coord side) { return position - modulo(position, side); };
  const Vec start = {patch_of(ghost.position.x, patch.x), patch_of(ghost.position.y, patch.y),
                     patch_of(ghost.position.z, patch.z)};
  Link link{seat.member, seat.thread, ragged ? ghost.cell : 0, !seat.is_padding(), true, true};

  const Vec place = seat.place + Vec{start.x / patch.x, start.y / patch.y, start.z / patch.z};
  if constexpr (halo > 1) {
    // Between exchanges the tile is a torus of its own. What wrongly wraps around spoils only its rim.
    link.thread = index_in(
        threads, {modulo(place.x, threads.x), modulo(place.y, threads.y), modulo(place.z, threads.z)});
  } else if constexpr (!is_resident) {
    // A tile fresh from memory holds true values even where it overhangs the torus.
    link.is_used = seat.owns(0);
    link.in_tile = Index(place.x) < Index(threads.x) && Index(place.y) < Index(threads.y) &&
                   Index(place.z) < Index(threads.z);
    link.thread = index_in(threads, place);
  } else {
    link.is_used = !ragged && seat.owns(0);
    if constexpr (ragged)
      for_each<cells>([&](auto cell) { link.is_used |= (ghost.readers >> cell & 1) && seat.owns(cell); });
    const Owner owner = Owner::of(wrap(seat.origin() + (ragged ? ghost.position : start)));
    if (link.is_used) {
      link.in_tile = volume(tiles) == 1 || owner.tile == seat.tile;
      link.member = owner.tile;
      link.thread = owner.thread;
      if (ragged) link.row_shift = owner.cell;
    }
  }
  // All lanes of a shuffle offer the same cell.
  link.in_warp = link.in_tile && u32(link.thread) / warp_size == u32(seat.warp()) &&
                 (!ragged || link.row_shift == ghost.cell);
  return link;
}

template <class Stencil>
struct Links {
  Link to[room_for(Stencil::ghost_count)];

  TORUS_INLINE explicit Links(const Seat& seat) {
    for_each<Stencil::ghost_count>([&](auto g) {
      constexpr Ghost ghost = Stencil::ghosts[decltype(g)::value];
      to[g] = link_to(seat, ghost);
    });
  }
};

// The value that `cell` obtains by the stencil's `read`: from the thread's own patch, or a ghost.
template <class Stencil, int cell, int read, class T>
TORUS_INLINE T neighbour(const T (*own)[cells], const T* ghosts) {
  constexpr int source = Stencil::sources[cell * Stencil::read_count + read];
  constexpr int slot = Stencil::reads[read].slot;
  if constexpr (source < 0) {
    return own[slot][-1 - source];
  } else {
    return ghosts[source];
  }
}

// Gives every ghost one of the thread's own values: what is left where no transport delivers another.
template <class Stencil, class T>
TORUS_INLINE void fill_with_own(const T (*own)[cells], T* ghosts) {
  for_each<Stencil::ghost_count>([&](auto g) {
    constexpr Ghost ghost = Stencil::ghosts[decltype(g)::value];
    ghosts[g] = own[ghost.slot][ghost.cell];
  });
}

}  // namespace torus::kernel
