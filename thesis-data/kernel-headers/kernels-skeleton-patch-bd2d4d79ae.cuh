// A thread's nodes, in its registers.


namespace torus::kernel {

// As many neighbouring values as one aligned access of at most 16 bytes can move.
TORUS_INLINE constexpr int widest_pack(int width = 16 / sizeof(Real)) {
  return patch.x % width == 0 && extent.x % width == 0 && rim.x % width == 0 ? width : widest_pack(width / 2);
}
constexpr int pack_width = widest_pack();
struct alignas(pack_width * sizeof(Real)) Pack {
  Real value[pack_width];
};

template <int Fields>
TORUS_INLINE void load_fields(const void* buffer, const Seat& seat, Real (*values)[cells]) {
  for_each<Fields>([&](auto field) {
    for_each<cells / pack_width>([&](auto p) {
      const Real* first =
          static_cast<const Real*>(buffer) + field * stride + index_of(seat.node(p * pack_width));
      const Pack pack = *reinterpret_cast<const Pack*>(first);
      for_each<pack_width>([&](auto k) { values[field][p * pack_width + k] = pack.value[k]; });
    });
  });
}

template <int Fields>
TORUS_INLINE void store_fields(void* buffer, const Seat& seat, const Real (*values)[cells]) {
  // Owned nodes never wrap, so they all lie at constant distances from the patch's origin.
  const Vec origin = seat.origin();
  Real* start = static_cast<Real*>(buffer) + seat.copy * nodes +
                (origin.x + extent.x * (origin.y + i64{extent.y} * origin.z));
  for_each<Fields>([&](auto field) {
    for_each<cells / pack_width>([&](auto p) {
      Pack pack;
      for_each<pack_width>([&](auto k) { pack.value[k] = values[field][p * pack_width + k]; });
      const Vec place = place_in(patch, p * pack_width);
      Real* first = start + field * stride + (place.x + extent.x * (place.y + i64{extent.y} * place.z));
      if (seat.owns(p * pack_width)) *reinterpret_cast<Pack*>(first) = pack;
    });
  });
}

struct Patch {
  Real fixed[room_for(fixed_buffers)][cells];
  Real value[room_for(slots * window_rows)][cells];
  Real scattered[room_for(scatter_slots)][cells];
  Real term[room_for(most_terms)][cells];
  bool stop = false, nonfinite = false;

  // Runs one phase on every cell. effects_of(node, owned) makes what takes the phase's checks and stores.
  template <int P, class EffectsOf>
  TORUS_INLINE void compute(const Seat& seat, Moment now, const Real* ghosts, const double* totals,
                            EffectsOf effects_of) {
    Outputs out[cells];
    for_each<cells>([&](auto cell) {
      Inputs in;
      in.total = totals;
      for_each<fixed_buffers>([&](auto k) { in.fixed[k] = fixed[k][cell]; });
      for_each<Phase<P>::inputs>([&](auto k) { in.own[k] = value[k][cell]; });
      for_each<Phase<P>::scattered>([&](auto k) { in.scattered[k] = scattered[k][cell]; });
      for_each<Stencil<P>::read_count>([&](auto k) {
        in.near[k] = neighbour<Stencil<P>, decltype(cell)::value, decltype(k)::value>(value, ghosts);
      });
      const Node node = seat.node(cell);
      auto effects = effects_of(node, seat.owns(cell));
      Phase<P>::run(node, now, in, out[cell], effects);
    });
    for_each<cells>([&](auto cell) {
      for_each<Phase<P>::outputs>([&](auto k) { value[k][cell] = out[cell].next[k]; });
      for_each<Phase<P>::terms>([&](auto k) { term[k][cell] = out[cell].term[k]; });
    });
    if constexpr (can_stop && P == exchanges) stop = out[0].stop;
  }

  // Leaves the state for the next launch. Most models' fields need no other check than this one.
  TORUS_INLINE void store_state(const Arguments& args, void* buffer, const Seat& seat) {
    store_fields<Phase<exchanges>::outputs>(buffer, seat, value);
    for_each<Phase<exchanges>::outputs>([&](auto k) {
      for_each<cells>([&](auto cell) { nonfinite |= seat.owns(cell) && !math::is_finite(value[k][cell]); });
    });
    report(args);
  }

  TORUS_INLINE void report(const Arguments& args) const {
    if (nonfinite) args.status->nonfinite = 1;
  }
};

// The one effect that every skeleton supports.
struct Checks {
  bool& nonfinite;
  bool owned;

  TORUS_INLINE void check(Real value) { nonfinite |= owned && !math::is_finite(value); }
};

TORUS_INLINE void report_stop(const Arguments& args, const Seat& seat, Moment now) {
  if (can_stop && now.stopped && seat.tile == 0 && seat.thread == 0) args.stopped_in[seat.copy] = now.round;
}

}  // namespace torus::kernel
