// Summaries along one axis. Each tile totals its own piece of every ring, and after the wait it totals the
// pieces of all the tiles in its line. That is the tree of tree.cuh, once for each ring.


namespace torus::kernel {

template <int Number, class Sync>
class Ring {
  using Total = typename RingSummarised<Number>::Total;
  static constexpr int axis = RingSummarised<Number>::axis;
  static constexpr bool is_left_to_host = along<axis>(config.is_cut) != 0;

  // A box or a place, as if the axis had no length.
  TORUS_INLINE static constexpr Vec flat(Vec v, Coord rest) {
    return {axis == 0 ? rest : v.x, axis == 1 ? rest : v.y, axis == 2 ? rest : v.z};
  }

  static constexpr int lines = volume(flat(threads, 1)), per_thread = volume(flat(register_tile, 1));
  static constexpr int line_length = along<axis>(threads), tiles_in_line = along<axis>(tiles);

 public:
  TORUS_INLINE Ring(Workspace& space, const ThreadPosition& me, char* scratch)
      : me_(me),
        line_(index_in(flat(threads, 1), flat(me.place, 0))),
        scratch_(reinterpret_cast<Total*>(scratch)),
        buffer_(space, ThreadId{me.copy, me.tile, line_}) {}

  template <class Fields>
  TORUS_INLINE void send(u32 epoch, const Slot (*own)[cells]) {
    if constexpr (is_left_to_host) return;
    constexpr int slot = RingSummarised<Number>::slot;
    Total totals[per_thread] = {};
    for_each<cells>([&](auto cell) {
      constexpr int ring = ring_of(decltype(cell)::value);
      if (me_.owns(cell)) totals[ring].add(unpacked<TypeOf<Fields::type(slot)>>(own[slot][cell]), 0);
    });
    for_each<per_thread>([&](auto ring) {
      buffer_.write_if(place() == 0 && !me_.is_padding(), epoch, ring, total_of_line(totals[ring]));
    });
  }

  TORUS_INLINE void receive(u32 epoch, double* results) const {
    if constexpr (is_left_to_host) return;
    double of_ring[per_thread];
    for_each<per_thread>([&](auto ring) {
      Total total{};
      // All lanes go round equally often, since they poll together.
      for (int first = 0; first < tiles_in_line; first += line_length) {
        const bool exists = first + place() < tiles_in_line && !me_.is_padding();
        const u32 tile = index_in(tiles, flat(place_in(tiles, me_.tile), exists ? first + place() : 0));
        const auto where = buffer_.locate(tile, line_, ring);
        Total piece{};
        buffer_.template fetch<1>(epoch, &where, &exists, &piece);
        total.merge(piece);
      }
      of_ring[ring] = carried_result(total_of_line(total));
    });
    for_each<cells>([&](auto cell) { results[cell] = of_ring[Constant<ring_of(decltype(cell)::value)>{}]; });
  }

 private:
  TORUS_INLINE static constexpr int ring_of(int cell) {
    return index_in(flat(register_tile, 1), flat(place_in(register_tile, cell), 0));
  }

  TORUS_INLINE int place() const { return along<axis>(me_.place); }

  // Halves the line again and again, in shared memory. All its threads get the result.
  TORUS_INLINE Total total_of_line(Total total) const {
    constexpr int apart = index_in(threads, flat({0, 0, 0}, 1));
    Total* mine = scratch_ + me_.thread;
    *mine = total;
    group_sync();
    for (int left = line_length; left > 1; left = (left + 1) / 2) {
      if (place() < left / 2 && !me_.is_padding()) {
        total.merge(mine[(left + 1) / 2 * apart]);
        *mine = total;
      }
      group_sync();
    }
    total = *(mine - place() * apart);
    group_sync();
    return total;
  }

  ThreadPosition me_;
  int line_;
  Total* scratch_;
  Either<stays_in_registers, CrossingBuffer<Sync, Total, per_thread, lines>,
         GlobalBuffer<Total, per_thread, lines, volume(tiles)>>
      buffer_;
};

// All of a model's. Each method is for those whose results arrive in phase P.
template <class Sync>
class Rings {
 public:
  TORUS_INLINE Rings(Workspace& space, const ThreadPosition& me)
      : scratch_(space.take_shared<char>(config.ring_total_bytes * group_threads)),
        rings_(space, me, scratch_) {}

  template <int P>
  TORUS_INLINE void send(u32 epoch, const Slot (*own)[cells]) {
    for_each<config.with_summary ? Phase<P>::rings : 0, Phase<P>::first_ring>(
        [&](auto number) TORUS_INLINED { rings_[number].template send<typename Phase<P>::In>(epoch, own); });
  }

  template <int P>
  TORUS_INLINE void receive(u32 epoch, double (*results)[cells]) {
    for_each<Phase<P>::rings>([&](auto k) TORUS_INLINED {
      for_each<cells>([&](auto cell) { results[k][cell] = 1; });
      if constexpr (config.with_summary)
        rings_[Constant<Phase<P>::first_ring + decltype(k)::value>{}].receive(epoch, results[k]);
    });
  }

 private:
  template <int Number>
  using RingNumber = Ring<Number, Sync>;

  char* scratch_;
  OneOfEach<RingNumber, config.ring_count> rings_;
};

}  // namespace torus::kernel
