// The links inside a tile, through the block's shared memory.


namespace torus::kernel {

template <class Stencil, class T>
class SharedLinks {
 public:
  TORUS_INLINE SharedLinks(Workspace& space, const Seat& seat) : board_(space, seat) {
    const Links<Stencil> links(seat);
    for_each<Stencil::ghost_count>([&](auto g) {
      constexpr Ghost ghost = Stencil::ghosts[decltype(g)::value];
      const Link& link = links.to[g];
      is_read_[g] = ghost.by_shared && link.in_tile && !(ghost.by_shuffle && link.in_warp);
      is_used_[g] = link.is_used;
      places_[g] = board_.locate(link.thread, ghost.shared_row + link.row_shift);
    });
  }

  // Stores the cells that some other thread reads this way.
  TORUS_INLINE void send(u32 use, const T (*own)[cells]) {
    for_each<Stencil::shared_row_count>([&](auto r) {
      constexpr Row row = Stencil::shared_rows[decltype(r)::value];
      board_.write(use, r, own[row.slot][row.cell]);
    });
  }

  TORUS_INLINE void receive(u32 use, T* ghosts) const {
    for_each<Stencil::ghost_count>([&](auto g) {
      if (is_read_[g]) ghosts[g] = board_.read(use, places_[g]);
      note_read(is_read_[g] && is_used_[g], places_[g]);
    });
  }

 private:
  SharedBoard<T, Stencil::shared_row_count> board_;
  const T* places_[room_for(Stencil::ghost_count)];
  bool is_read_[room_for(Stencil::ghost_count)], is_used_[room_for(Stencil::ghost_count)];
};

}  // namespace torus::kernel
