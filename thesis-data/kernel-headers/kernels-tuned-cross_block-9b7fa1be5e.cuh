// The links that a transport cannot serve inside a tile. They go through the exchange buffer that the
// sync policy names, or, where tiles are loaded from global memory in turn, straight to that memory.


namespace torus::kernel {

// In an exchange, every link carries a value. In a hop of a summary, few may.
struct EveryLink {
  TORUS_INLINE static bool sends(int /*cell*/) { return true; }
  TORUS_INLINE static bool brings(Ghost /*ghost*/) { return true; }
};

// With `InTileToo`, it also serves the links that stay in the tile.
template <class Stencil, class T, class Sync, bool InTileToo = config.all_links_cross_blocks>
class CrossBlockByBuffer {
 public:
  TORUS_INLINE CrossBlockByBuffer(Workspace& space, const ThreadPosition& me)
      : buffer_(space, Numbering::writer(me)), numbering_(me) {
    const Links<Stencil> links(me);
    for_each<Stencil::ghost_count>([&](auto g) {
      constexpr Ghost ghost = Stencil::ghosts[decltype(g)::value];
      const Link& link = links.to[g];
      crosses_[g] =
          ghost.by_cross_block && link.is_used && (!link.in_tile || (InTileToo && !ghost.only_waits));
      const Spot spot = Numbering::to_read(me, link, ghost);
      places_[g] = buffer_.locate(link.group, spot.column, spot.entry);
    });
    for_each<cells>(
        [&](auto cell) { is_wanted_[cell] = CrossingPlaces<Stencil, InTileToo>::is_read(me, cell); });
  }

  template <class Busy = EveryLink>
  TORUS_INLINE void send(u32 epoch, const T (*own)[cells], Busy busy = {}) {
    for_each<Stencil::crossing_count>([&](auto r) {
      constexpr Published published = Stencil::crossing_cells[decltype(r)::value];
      buffer_.write_if(is_wanted_[published.cell] && busy.sends(published.cell), epoch,
                       numbering_.entry_to_write(r, published), own[published.slot][published.cell]);
    });
  }

  template <class Busy = EveryLink>
  TORUS_INLINE void receive(u32 epoch, T* ghosts, Busy busy = {}) const {
    bool arrives[room_for(Stencil::ghost_count)];
    for_each<Stencil::ghost_count>([&](auto g) {
      constexpr Ghost ghost = Stencil::ghosts[decltype(g)::value];
      arrives[g] = crosses_[g] && busy.brings(ghost);
      note_read(arrives[g] && !ghost.only_waits, places_[g]);
    });
    if constexpr (Stencil::crossing_count > 0)
      buffer_.template fetch<Stencil::ghost_count>(epoch, places_, arrives, ghosts);
  }

 private:
  using Numbering = CrossingPlaces<Stencil>;
  using Buffer = CrossingBuffer<Sync, T, Stencil::crossing_values / Numbering::columns, Numbering::columns>;

  Buffer buffer_;
  Numbering numbering_;
  typename Buffer::Place places_[room_for(Stencil::ghost_count)];
  bool crosses_[room_for(Stencil::ghost_count)];
  bool is_wanted_[cells];  // by another block
};

// Ghosts are loaded in runs of this many nodes, which are aligned and which no wrapping parts.
constexpr int run_length = config.bypass_l1 ? 1 : Pack<Slot>::width;

template <class T>
struct alignas(sizeof(T) <= sizeof(Slot) ? run_length * sizeof(T) : alignof(T)) Run {
  T value[run_length];

  TORUS_INLINE static Run from(const T* address) {
    if constexpr (run_length == 1) return {{load_global(address)}};
    return *reinterpret_cast<const Run*>(address);
  }
};

// Values that lie in `buffer`, in fields of those types.
template <class Fields>
struct Stored {
  template <class T>
  using Loaded = Run<T>;

  template <int SlotNumber, class T>
  TORUS_INLINE Run<T> load(const Node& first) const {
    return Run<T>::from(Fields::template field<SlotNumber, T>(buffer) + first.copy * nodes + first.id);
  }

  static constexpr bool tries_usual = false;

  template <int SlotNumber, class T, class Functions>
  TORUS_INLINE static T value(const Run<T>& run, int in_run, const Node& /*node*/, Functions& /*with*/) {
    return run.value[in_run];
  }

  const void* buffer;
};

// `Source` has every node's value in global memory, or all that it follows from.
template <class Stencil, class T, class Source = Stored<Slots<>>>
class CrossBlockByFields {
 public:
  TORUS_INLINE CrossBlockByFields(const Source& source, const ThreadPosition& me)
      : source_(source), copy_(me.copy), origin_(me.origin()), links_(me) {}

  // Loading here lets these loads overlap those of the tile itself.
  TORUS_INLINE void send(u32 /*epoch*/, const T (* /*own*/)[cells]) {
    for_each<Stencil::ghost_count>([&](auto g) {
      constexpr Ghost ghost = Stencil::ghosts[decltype(g)::value];
      note_read(is_loaded(links_.to[g], ghost) && links_.to[g].is_used, source_.buffer);
      if constexpr (first_in_run<decltype(g)::value>() == decltype(g)::value)
        if (is_loaded(links_.to[g], ghost))
          loaded_[g] = source_.template load<ghost.slot, T>(node_of(ghost, 0));
    });
  }

  TORUS_INLINE void receive(u32 /*epoch*/, T* ghosts) const {
    bool unchecked = false;
    in_either_way<Source::tries_usual>(unchecked, [&](auto& with) TORUS_INLINED {
      for_each<Stencil::ghost_count>([&](auto g) TORUS_INLINED {
        constexpr Ghost ghost = Stencil::ghosts[decltype(g)::value];
        constexpr int first = first_in_run<decltype(g)::value>(),
                      in_run = modulo(ghost.position.x, run_length);
        if (is_loaded(links_.to[g], ghost))
          ghosts[g] =
              source_.template value<ghost.slot, T>(loaded_[first], in_run, node_of(ghost, in_run), with);
      });
    });
  }

 private:
  TORUS_INLINE static constexpr Vec run_of(Vec p) { return {p.x - modulo(p.x, run_length), p.y, p.z}; }

  // The ghosts of a run are all in one thread, so they come by the same way.
  template <int G>
  TORUS_INLINE static constexpr int first_in_run() {
    constexpr Ghost ghost = Stencil::ghosts[G];
    for (int first = run_length == 1 ? G : 0;; ++first) {
      const Vec apart = run_of(Stencil::ghosts[first].position) - run_of(ghost.position);
      if (Stencil::ghosts[first].slot == ghost.slot && (apart.x | apart.y | apart.z) == 0) return first;
    }
  }

  TORUS_INLINE bool is_loaded(const Link& link, Ghost ghost) const {
    return ghost.by_cross_block && (config.all_links_cross_blocks || !link.in_tile) &&
           !is_cut_off(origin_ + ghost.position);
  }
  TORUS_INLINE Node node_of(Ghost ghost, int in_run) const {
    const Vec at = wrap(origin_ + run_of(ghost.position)) + Vec{in_run, 0, 0};
    return {at, index_in(extent, at), copy_};
  }

  Source source_;
  u32 copy_;
  Vec origin_;
  Links<Stencil> links_;
  typename Source::template Loaded<T> loaded_[room_for(Stencil::ghost_count)];
};

}  // namespace torus::kernel
