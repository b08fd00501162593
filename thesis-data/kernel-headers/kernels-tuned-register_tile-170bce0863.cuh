// A thread's nodes, in its registers.


namespace torus::kernel {

template <class Fields>
TORUS_INLINE void load_fields(const void* buffer, const ThreadPosition& me, Slot (*values)[cells]) {
  for_each<Fields::count>([&](auto field) {
    using T = TypeOf<Fields::type(decltype(field)::value)>;
    const T* start = Fields::template field<decltype(field)::value>(buffer);
    for_each<cells / Pack<T>::width>([&](auto p) {
      constexpr int first = decltype(p)::value * Pack<T>::width;
      const Pack<T> pack = *reinterpret_cast<const Pack<T>*>(start + index_of(me.node(first)));
      for_each<Pack<T>::width>([&](auto k) { values[field][first + k] = packed<Slot>(pack.value[k]); });
    });
  });
}

// Sends for each row of a register tile, `ahead` of where it is, so that it is in the L2 cache when loaded.
template <class Fields>
TORUS_INLINE void prefetch_fields(const void* buffer, const ThreadPosition& me, Vec ahead = {0, 0, 0}) {
  for_each<Fields::count * cells / register_tile.x>([&](auto k) {
    constexpr int row = decltype(k)::value / Fields::count, field = decltype(k)::value % Fields::count;
    const Index id = ahead.z == 0 ? me.node(row * register_tile.x).id
                                  : index_in(extent, wrap(me.position(row * register_tile.x) + ahead));
    prefetch_to_l2(Fields::template field<field>(buffer) + me.copy * nodes + id);
  });
}

template <class Fields>
TORUS_INLINE void store_fields(void* buffer, const ThreadPosition& me, const Slot (*values)[cells]) {
  // Owned nodes never wrap, so they all lie at constant distances from the register tile's origin.
  const auto distance_to = [](Vec place) { return place.x + extent.x * (place.y + i64{extent.y} * place.z); };
  for_each<Fields::count>([&](auto field) {
    using T = TypeOf<Fields::type(decltype(field)::value)>;
    T* start =
        Fields::template field<decltype(field)::value>(buffer) + me.copy * nodes + distance_to(me.origin());
    for_each<cells / Pack<T>::width>([&](auto p) {
      constexpr int first = decltype(p)::value * Pack<T>::width;
      Pack<T> pack;
      for_each<Pack<T>::width>([&](auto k) { pack.value[k] = unpacked<T>(values[field][first + k]); });
      if (me.owns(first))
        *reinterpret_cast<Pack<T>*>(start + distance_to(place_in(register_tile, first))) = pack;
    });
  });
}

struct RegisterTile {
  Slot fixed[room_for(config.fixed_buffers)][cells];
  Slot value[room_for(config.slots * config.window_rows)][cells];
  Real scattered[room_for(config.scatter_slots)][cells];
  Term term[room_for(config.most_terms)][cells];
  double ring[room_for(config.most_rings)][cells];
  bool stop = false, nonfinite = false;

  // What phase P starts from.
  template <int P>
  TORUS_INLINE void load(const Arguments& args, const void* buffer, const ThreadPosition& me) {
    load_fields<typename Phase<P>::Fixed>(args.fixed, me, fixed);
    load_fields<typename Phase<P>::In>(buffer, me, value);
  }

  // Runs one phase on every cell. effects_of(node, owned) makes what takes the phase's checks and stores.
  template <int P, class EffectsOf, class Any = NoOtherNode<P>>
  TORUS_INLINE void compute(const ThreadPosition& me, Moment now, const Slot* ghosts, const double* totals,
                            EffectsOf effects_of, const Any& any_node = Any()) {
    Outputs out[cells];
    // A few cells share a check for a miss. Any more, and their inputs would stay in registers for long.
    constexpr int batches = Phase<P>::tries_usual && Phase<P>::inputs > 0 ? (cells + 4) / 5 : 1;
    for_each<batches>([&](auto batch) TORUS_INLINED {
      constexpr int first = decltype(batch)::value * cells / batches,
                    end = (decltype(batch)::value + 1) * cells / batches;
      in_either_way<Phase<P>::tries_usual>(nonfinite, [&](auto& with) TORUS_INLINED {
        for_each<end - first, first>([&](auto cell) TORUS_INLINED {
          const Node node = me.node(cell);
          auto effects = effects_of(node, me.owns(cell));
          const auto read_at = [&](auto k, Vec place) {
            return any_node.read(k, value, me.owns(cell), place);
          };
          Phase<P>::run(node, now, inputs_of<P>(cell, ghosts, totals), out[cell], effects, read_at, with);
        });
      });
    });
    for_each<cells>([&](auto cell) {
      for_each<Phase<P>::outputs>([&](auto k) { value[k][cell] = out[cell].next[k]; });
      for_each<Phase<P>::terms>([&](auto k) { term[k][cell] = out[cell].term[k]; });
    });
    if constexpr (config.can_stop && P == config.last_phase) stop = out[0].stop;
  }

  // Leaves the state for the next launch. Most models' fields need no other check than this one.
  TORUS_INLINE void store_state(const Arguments& args, void* buffer, const ThreadPosition& me) {
    using State = typename Phase<config.last_phase>::Out;
    store_fields<State>(buffer, me, value);
    for_each<State::count>([&](auto k) {
      if constexpr (State::type(decltype(k)::value) == ValueType::real)
        for_each<cells>([&](auto cell) {
          nonfinite |= me.owns(cell) && Whereabouts::of(args).owns(me.node(cell)) &&
                       !math::is_finite(unpacked<Real>(value[k][cell]));
        });
    });
    report(args);
  }

  TORUS_INLINE void report(const Arguments& args) const {
    if (nonfinite) args.status->nonfinite = 1;
  }

 private:
  template <int P, int Cell>
  TORUS_INLINE Inputs inputs_of(Constant<Cell> /*cell*/, const Slot* ghosts, const double* totals) const {
    Inputs in;
    in.total = totals;
    for_each<config.fixed_buffers>([&](auto k) { in.fixed[k] = fixed[k][Cell]; });
    for_each<Phase<P>::inputs>([&](auto k) { in.own[k] = value[k][Cell]; });
    for_each<Phase<P>::scattered>([&](auto k) { in.scattered[k] = scattered[k][Cell]; });
    for_each<Phase<P>::rings>([&](auto k) { in.ring[k] = ring[k][Cell]; });
    for_each<Stencil<P>::parts>([&](auto part) {
      using Reads = Stencil<P, decltype(part)::value>;
      for_each<Reads::read_count>([&](auto k) {
        in.neighbour[Reads::first_read + k] =
            neighbour<Reads, Cell, decltype(k)::value>(value, ghosts + Reads::first_ghost);
      });
    });
    return in;
  }
};

// The effects that a phase can have under every schedule.
struct Effects {
  bool& nonfinite;
  bool owned;
  double* figures = nullptr;  // of this round and copy, for the one node that writes them

  TORUS_INLINE void check(Real value) { nonfinite |= owned && !math::is_finite(value); }
  TORUS_INLINE void figure(int number, double value) const {
    if (figures) figures[number] = value;
  }
};

TORUS_INLINE double* figures_of(const Arguments& args, u32 turn, const Node& node, bool owned) {
  const bool writes = config.figure_count > 0 && owned && (node.at.x | node.at.y | node.at.z) == 0;
  return writes ? args.figures + u64{turn} * args.figures_apart + u64{node.copy} * config.figure_count
                : nullptr;
}

TORUS_INLINE void report_stop(const Arguments& args, const ThreadPosition& me, Moment now) {
  if (config.can_stop && now.stopped && me.tile == 0 && me.thread == 0) args.stopped_in[me.copy] = now.round;
}

}  // namespace torus::kernel
