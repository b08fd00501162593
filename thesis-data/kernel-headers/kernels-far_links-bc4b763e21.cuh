// The links that a transport cannot serve inside a tile. They go through a board of the sync policy's choice,
// or, where tiles are loaded from global memory in turn, straight to that memory.


namespace torus::kernel {

template <class Stencil, class T, class Sync>
class FarByBoard {
 public:
  TORUS_INLINE FarByBoard(Workspace& space, const Seat& seat)
      : board_(space, Numbering::writer(seat)), numbering_(seat) {
    const Links<Stencil> links(seat);
    for_each<Stencil::ghost_count>([&](auto g) {
      constexpr Ghost ghost = Stencil::ghosts[decltype(g)::value];
      const Link& link = links.to[g];
      is_far_[g] =
          ghost.by_far && link.is_used && (!link.in_tile || (every_link_is_far && !ghost.only_waits));
      const Spot spot = Numbering::to_read(seat, link, ghost);
      places_[g] = board_.locate(link.member, spot.column, spot.row);
    });
    for_each<cells>([&](auto cell) { is_wanted_[cell] = Numbering::is_read(seat, cell); });
  }

  TORUS_INLINE void send(u32 use, const T (*own)[cells]) {
    for_each<Stencil::far_row_count>([&](auto r) {
      constexpr Row row = Stencil::far_rows[decltype(r)::value];
      board_.write_if(is_wanted_[row.cell], use, numbering_.row_to_write(r, row), own[row.slot][row.cell]);
    });
  }

  TORUS_INLINE void receive(u32 use, T* ghosts) const {
    if constexpr (Stencil::far_row_count > 0)
      board_.template fetch<Stencil::ghost_count>(use, places_, is_far_, ghosts);
    for_each<Stencil::ghost_count>([&](auto g) {
      constexpr bool only_waits = Stencil::ghosts[decltype(g)::value].only_waits;
      note_read(is_far_[g] && !only_waits, places_[g]);
    });
  }

 private:
  using Numbering = FarNumbering<Stencil>;
  using Board =
      typename Sync::template Board<T, Stencil::far_values / Numbering::columns, Numbering::columns>;

  Board board_;
  Numbering numbering_;
  typename Board::Place places_[room_for(Stencil::ghost_count)];
  bool is_far_[room_for(Stencil::ghost_count)];
  bool is_wanted_[cells];  // by another block
};

// `buffer` already holds every node's value.
template <class Stencil, class T>
class FarByBuffer {
 public:
  TORUS_INLINE FarByBuffer(const T* buffer, const Seat& seat)
      : buffer_(buffer + seat.copy * nodes), origin_(seat.origin()), links_(seat) {}

  // Loading here lets these loads overlap those of the tile itself.
  TORUS_INLINE void send(u32 /*use*/, const T (* /*own*/)[cells]) {
    for_each<Stencil::ghost_count>([&](auto g) {
      constexpr Ghost ghost = Stencil::ghosts[decltype(g)::value];
      if (!is_loaded(links_.to[g], ghost)) return;
      const T* address = buffer_ + ghost.slot * stride + index_in(extent, wrap(origin_ + ghost.position));
      note_read(links_.to[g].is_used, address);
      values_[g] = load_global(address);
    });
  }

  TORUS_INLINE void receive(u32 /*use*/, T* ghosts) const {
    for_each<Stencil::ghost_count>([&](auto g) {
      constexpr Ghost ghost = Stencil::ghosts[decltype(g)::value];
      if (is_loaded(links_.to[g], ghost)) ghosts[g] = values_[g];
    });
  }

 private:
  TORUS_INLINE static bool is_loaded(const Link& link, Ghost ghost) {
    return ghost.by_far && (every_link_is_far || !link.in_tile);
  }

  const T* buffer_;
  Vec origin_;
  Links<Stencil> links_;
  T values_[room_for(Stencil::ghost_count)];
};

}  // namespace torus::kernel
