// For each ghost of a stencil, the thread that holds it, and the way from there through shared memory.


namespace torus::kernel {

// Whether the torus ends inside a register tile. If not, a ghost is in the same cell for every thread.
constexpr bool ragged = stays_in_registers && (extent.x % register_tile.x | extent.y % register_tile.y |
                                               extent.z % register_tile.z) != 0;

struct Link {
  u32 group;
  int thread;
  int entry_shift;  // added to the ghost's entry
  bool is_used, in_tile, in_warp;
};

TORUS_INLINE Link link_to(const ThreadPosition& me, Ghost ghost) {
  // Ghosts in the same register tile then share one calculation, and so its registers.
  const auto first_of = [](Coord position, Coord side) { return position - modulo(position, side); };
  const Vec start = {first_of(ghost.position.x, register_tile.x), first_of(ghost.position.y, register_tile.y),
                     first_of(ghost.position.z, register_tile.z)};
  Link link{me.group, me.thread, ragged ? ghost.cell : 0, !me.is_padding(), true, true};

  const Vec place =
      me.place + Vec{start.x / register_tile.x, start.y / register_tile.y, start.z / register_tile.z};
  if constexpr (config.linking == Linking::within_tile) {
    // Between exchanges the tile is a torus of its own. What wrongly wraps around spoils only its halo.
    link.thread = index_in(
        threads, {modulo(place.x, threads.x), modulo(place.y, threads.y), modulo(place.z, threads.z)});
  } else if constexpr (config.linking == Linking::reloaded) {
    // A tile fresh from memory holds true values even where it overhangs the torus.
    link.is_used = me.owns(0) && !is_cut_off(me.origin() + ghost.position);
    link.in_tile = Index(place.x) < Index(threads.x) && Index(place.y) < Index(threads.y) &&
                   Index(place.z) < Index(threads.z);
    link.thread = index_in(threads, place);
  } else {
    link.is_used = !ragged && me.owns(0);
    if constexpr (ragged)
      for_each<cells>([&](auto cell) { link.is_used |= (ghost.readers >> cell & 1) && me.owns(cell); });
    link.is_used &= !is_cut_off(me.origin() + ghost.position);
    const Owner owner = Owner::of(wrap(me.origin() + (ragged ? ghost.position : start)));
    if (link.is_used) {
      link.in_tile = volume(tiles) == 1 || owner.tile == me.tile;
      link.group = owner.tile;
      link.thread = owner.thread;
      if (ragged) link.entry_shift = owner.cell;
    }
  }
  // All lanes of a shuffle offer the same cell.
  link.in_warp = link.in_tile && u32(link.thread) / warp_size == u32(me.warp()) &&
                 (!ragged || link.entry_shift == ghost.cell);
  return link;
}

// Worked out once, before the rounds.
template <class Stencil>
struct Links {
  Link to[room_for(Stencil::ghost_count)];

  TORUS_INLINE explicit Links(const ThreadPosition& me) {
    for_each<Stencil::ghost_count>([&](auto g) {
      constexpr Ghost ghost = Stencil::ghosts[decltype(g)::value];
      to[g] = link_to(me, ghost);
    });
  }
};

// The value that `cell` obtains by the stencil's `read`: from the thread's own register tile, or a ghost.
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

// The links inside a tile that go through the block's shared memory.
template <class Stencil, class T>
class SharedLinks {
 public:
  TORUS_INLINE SharedLinks(Workspace& space, const ThreadPosition& me) : buffer_(space, me) {
    const Links<Stencil> links(me);
    for_each<Stencil::ghost_count>([&](auto g) {
      constexpr Ghost ghost = Stencil::ghosts[decltype(g)::value];
      const Link& link = links.to[g];
      is_read_[g] = ghost.by_shared && link.in_tile && !(ghost.by_shuffle && link.in_warp);
      is_used_[g] = link.is_used;
      places_[g] = buffer_.locate(link.thread, ghost.shared_entry + link.entry_shift);
    });
  }

  // Stores the cells that some other thread reads this way.
  TORUS_INLINE void send(u32 epoch, const T (*own)[cells]) {
    for_each<Stencil::shared_count>([&](auto entry) {
      constexpr Published published = Stencil::shared_cells[decltype(entry)::value];
      buffer_.write(epoch, entry, own[published.slot][published.cell]);
    });
  }

  TORUS_INLINE void receive(u32 epoch, T* ghosts) const {
    for_each<Stencil::ghost_count>([&](auto g) {
      if (is_read_[g]) ghosts[g] = buffer_.read(epoch, places_[g]);
      note_read(is_read_[g] && is_used_[g], places_[g]);
    });
  }

 private:
  SharedBuffer<T, Stencil::shared_count> buffer_;
  const T* places_[room_for(Stencil::ghost_count)];
  bool is_read_[room_for(Stencil::ghost_count)], is_used_[room_for(Stencil::ghost_count)];
};

}  // namespace torus::kernel
