// A group that climbs a column of tiles would load each plane again and again: as a ghost above its nodes, as
// those nodes, and as a ghost below. So a thread keeps in registers what its next turn needs, and the
// compiler drops the loads whose values are replaced.


namespace torus::kernel {

template <int P, bool Climbs>
class KeptPlanes {
  using Fields = typename Phase<P>::In;

 public:
  // For the first turn they come from memory.
  TORUS_INLINE KeptPlanes(const void* buffer, const ThreadPosition& me) {
    for_each_kept([&](Slot& kept, auto slot, auto /*target*/, auto /*source*/, Vec position) {
      const Index id = index_in(extent, wrap(me.origin() + position));
      kept = packed<Slot>(Fields::template field<decltype(slot)::value>(buffer)[me.copy * nodes + id]);
    });
  }

  TORUS_INLINE void give_cells(Slot (*own)[cells]) {
    for_each_kept([&](Slot& kept, auto slot, auto target, auto /*source*/, Vec /*position*/) {
      if constexpr (0 > decltype(target)::value) own[slot][-1 - target] = kept;
    });
  }

  // Gives the ghosts theirs, and then takes all that the next turn needs.
  TORUS_INLINE void move_up(const Slot (*own)[cells], Slot* ghosts) {
    for_each_kept([&](Slot& kept, auto /*slot*/, auto target, auto /*source*/, Vec /*position*/) {
      if constexpr (decltype(target)::value >= 0) ghosts[target] = kept;
    });
    for_each_kept([&](Slot& kept, auto slot, auto /*target*/, auto source, Vec /*position*/) {
      if constexpr (0 > decltype(source)::value) {
        kept = own[slot][-1 - source];
      } else {
        kept = ghosts[source];
      }
    });
  }

 private:
  static constexpr int nowhere = -1 - cells;

  // As in Stencil::sources: a ghost, or -1 - a cell.
  template <class Reads>
  TORUS_INLINE static constexpr int holder_of(int slot, Vec p) {
    if (Index(p.x) < Index(register_tile.x) && Index(p.y) < Index(register_tile.y) &&
        Index(p.z) < Index(register_tile.z))
      return -1 - int(index_in(register_tile, p));
    for (int g = 0; g < Reads::ghost_count; ++g) {
      const Vec apart = Reads::ghosts[g].position - p;
      if (Reads::ghosts[g].slot == slot && (apart.x | apart.y | apart.z) == 0) return Reads::first_ghost + g;
    }
    return nowhere;
  }

  // Calls body(kept, slot, target, source, the target's position) for each value that `target` needs in one
  // turn, and that `source` held in the turn before.
  template <class Body>
  TORUS_INLINE void for_each_kept(Body&& body) {
    for_each<Climbs ? Stencil<P>::parts : 0>([&](auto part) TORUS_INLINED {
      using Reads = Stencil<P, decltype(part)::value>;
      for_each<Reads::ghost_count>([&](auto g) TORUS_INLINED {
        constexpr Ghost ghost = Reads::ghosts[decltype(g)::value];
        constexpr Vec rise{0, 0, tile_size.z}, under = ghost.position - rise;
        constexpr int self = Reads::first_ghost + decltype(g)::value,
                      above = holder_of<Reads>(ghost.slot, ghost.position + rise),
                      below = holder_of<Reads>(ghost.slot, under);
        constexpr Constant<ghost.slot> slot;
        if constexpr (above != nowhere)
          body(for_ghost_[self], slot, Constant<self>{}, Constant<above>{}, ghost.position);
        if constexpr (below != nowhere && below < 0)
          body(for_cell_[self], slot, Constant<below>{}, Constant<self>{}, under);
      });
    });
  }

  Slot for_ghost_[room_for(Stencil<P>::all_ghosts)], for_cell_[room_for(Stencil<P>::all_ghosts)];
};

}  // namespace torus::kernel
