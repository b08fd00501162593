// A strip is a run of consecutive nodes whose neighbours all lie at the same distances in memory, but for the
// few at the ends of its rows. One vectorised loop runs a stage on all of it, and those few are then redone.


namespace torus::kernel {

// Short enough that its terms stay in the L1 cache.
constexpr int longest_strip = 1024;

// A read that goes further along x than this ends a strip where it wraps. The buffers are padded for the
// others.
constexpr Coord farthest_redone = 8;
constexpr bool is_far(Coord by) { return by > farthest_redone || by < -farthest_redone; }

// What a strip leaves besides its stores, per node so that redoing a node replaces it.
struct StripResults {
  alignas(64) Term term[room_for(config.most_terms)][longest_strip];
  alignas(64) double surveyed[room_for(config.survey_count)][longest_strip];
  alignas(64) Real bin[room_for(config.histogram_count)][longest_strip];
  alignas(64) Real checked[longest_strip];  // 0, or NaN if a checked value was not finite
};

template <bool GivesFigures>
struct StripEffects {
  const Arguments& args;
  char* saves;
  Index index;  // of the strip's first node
  StripResults& results;
  int k;
  u32 copy;
  Real checked = 0;

  TORUS_INLINE void check(Real value) { checked += value - value; }
  template <class T>
  TORUS_INLINE void save(int before, T value) {
    (reinterpret_cast<T*>(saves + before * stride) + index)[k] = value;
  }
  TORUS_INLINE void survey(int number, double value) { results.surveyed[number][k] = value; }
  TORUS_INLINE void figure(int number, double value) {
    if constexpr (GivesFigures) args.figures[u64{copy} * config.figure_count + number] = value;
  }
  TORUS_INLINE void bin(int histogram, int first, Real number) {
    results.bin[histogram][k] = number < 0 ? number : first + number;
  }
};

template <int Number>
class Strip {
 public:
  using Phases = Sweep<Number>;
  static constexpr int first = Phases::first, last = Phases::last;
  using Rings = typename RingsOf<first>::All;

  // The longest strip that starts at `id` and stays before `end`.
  TORUS_INLINE Strip(u32 copy, Index id, Index end) : start_{place_in(extent, id), id, copy} {
    constexpr Coord reach = Stencil<first>::radius_y;
    const Vec at = start_.at;
    const bool is_one_row =
        Phases::any_phase([](auto p) { return Phase<decltype(p)::value>::uses_position; }) ||
        Phase<first>::rings > 0 || is_far(Stencil<first>::radius_x) || at.y < reach ||
        at.y >= extent.y - reach;
    Index alike = Index(is_one_row ? 1 : extent.y - reach - at.y) * extent.x - at.x;
    for_each<Stencil<first>::read_count>([&](auto r) {
      constexpr Coord by = Stencil<first>::reads[decltype(r)::value].offset.x,
                      wraps_at = modulo(-by, extent.x);
      if (is_far(by) && at.x < wraps_at && Index(wraps_at - at.x) < alike) alike = wraps_at - at.x;
    });
    const Index most = alike < end - id ? alike : end - id;
    // The next strip then starts on a cache line.
    length_ = most < longest_strip ? int(most) : longest_strip - int(index_of(start_) % 16);
  }

  TORUS_INLINE int length() const { return length_; }

  // Returns whether `until` holds, if the strip starts at node 0.
  TORUS_INLINE bool run(const Arguments& args, const void* in, void* out, Moment now, const double* totals,
                        Rings& rings, StripResults& results) const {
    const Buffers buffers{args.fixed, in, out, static_cast<char*>(args.saves), index_of(start_), rings};
    for_each<Phase<first>::rings>([&](auto r) { rings[r].go_to(start_.id); });
    // Buffers are padded, so the reads that this loop gets wrong are harmless.
    const Distances inner = distances_at(-1);
    const int length = length_;
#pragma GCC ivdep
    for (int k = 0; k < length; ++k) run_node<false>(args, buffers, inner, k, now, totals, results);

    constexpr Coord reach = is_far(Stencil<first>::radius_x) ? farthest_redone : Stencil<first>::radius_x;
    for (Coord x = 0; reach > 0 && x < extent.x;
         x = x + 1 == reach && extent.x > 2 * reach ? extent.x - reach : x + 1) {
      const Distances wrapped = distances_at(x);
      const Coord nearest = x < start_.at.x ? x + extent.x - start_.at.x : x - start_.at.x;
#pragma omp simd if (simd : 0)  // a column is not worth gathering into vectors
      for (Coord k = nearest; k < length; k += extent.x)
        run_node<false>(args, buffers, wrapped, int(k), now, totals, results);
    }
    if (!Phases::ends_round || start_.id != 0 || (config.figure_count == 0 && !config.can_stop)) return false;
    return run_node<true>(args, buffers, distances_at(0), 0, now, totals, results);
  }

  // Of the values that run() checked.
  TORUS_INLINE bool were_finite(const StripResults& results) const {
    return !has_checks() || all_finite([&](int k) { return results.checked[k]; });
  }

  TORUS_INLINE bool stored_finite(const void* out, Whereabouts part) const {
    using Out = typename Phase<last>::Out;
    bool finite = true;
    for_each<Out::count>([&](auto s) {
      if constexpr (Out::type(decltype(s)::value) == ValueType::real) {
        const Real* stored = Out::template field<decltype(s)::value>(out) + index_of(start_);
        finite &= all_finite([&](int k) {
          const Real value = stored[k];
          return part.owns(node_at(k)) ? value : 0;
        });
      }
    });
    return finite;
  }

 private:
  TORUS_INLINE static bool has_checks() {
    return Phases::any_phase([](auto p) { return Phase<decltype(p)::value>::has_checks; });
  }

  // A finite value less itself has no bit set. Gathering bits needs no comparison, which vectorises badly.
  template <class Values>
  TORUS_INLINE bool all_finite(Values value_at) const {
    decltype(math::bits_of(Real())) bits = 0;
    for (int k = 0; k < length_; ++k) {
      const Real value = value_at(k);
      bits |= math::bits_of(value - value);
    }
    return bits == 0;
  }

  TORUS_INLINE Node node_at(int k) const { return {start_.at + Vec{k, 0, 0}, start_.id + k, start_.copy}; }

  struct Buffers {
    const void *fixed, *in;
    void* out;
    char* saves;
    Index index;  // of the strip's first node
    Rings& rings;
  };
  struct Distances {
    i64 to[room_for(Stencil<first>::read_count)];
  };

  // From a node in column x, or with -1 in an inner column.
  TORUS_INLINE Distances distances_at(Coord x) const {
    const auto step = [](Coord from, Coord by, Coord side) -> i64 {
      return from + by < 0 ? by + side : from + by >= side ? by - side : by;
    };
    Distances distances;
    for_each<Stencil<first>::read_count>([&](auto r) {
      constexpr Read read = Stencil<first>::reads[decltype(r)::value];
      const i64 rows =
          step(start_.at.y, read.offset.y, extent.y) + extent.y * step(start_.at.z, read.offset.z, extent.z);
      const i64 columns = x >= 0                  ? step(x, read.offset.x, extent.x)
                          : is_far(read.offset.x) ? step(start_.at.x, read.offset.x, extent.x)
                                                  : read.offset.x;
      distances.to[r] = rows * extent.x + columns;
    });
    return distances;
  }

  template <bool GivesFigures>
  TORUS_INLINE bool run_node(const Arguments& args, const Buffers& buffers, const Distances& distances, int k,
                             Moment now, const double* totals, StripResults& results) const {
    const Node node = node_at(k);
    StripEffects<GivesFigures> effects{args, buffers.saves, buffers.index, results, k, node.copy};
    Inputs in;
    Outputs out;
    in.total = totals;
    using In = typename Phase<first>::In;
    const auto load = [&](auto fields, auto slot, const void* buffer, i64 distance) {
      return packed<Slot>(
          (decltype(fields)::template field<decltype(slot)::value>(buffer) + buffers.index)[distance]);
    };
    for_each<config.fixed_buffers>(
        [&](auto f) { in.fixed[f] = load(typename Phase<first>::Fixed{}, f, buffers.fixed, k); });
    for_each<In::count>([&](auto s) { in.own[s] = load(In{}, s, buffers.in, k); });
    for_each<Phase<first>::rings>([&](auto r) { in.ring[r] = buffers.rings[r].result(k); });
    for_each<Stencil<first>::read_count>([&](auto r) {
      constexpr int slot = Stencil<first>::reads[decltype(r)::value].slot;
      in.neighbour[r] = load(In{}, Constant<slot>{}, buffers.in, distances.to[r] + k);
    });
    const auto read_at = [&](auto gathered, Vec place) {
      constexpr int slot = Phase<first>::gathered_slot[decltype(gathered)::value];
      return load(In{}, Constant<slot>{}, buffers.in, i64(index_in(extent, place)) - i64(start_.id));
    };
    bool stop = false;
    Phases::run_phases(now, [&](auto phase, Moment then) {
      constexpr int P = decltype(phase)::value;
      if constexpr (P != first) for_each<Phase<P>::inputs>([&](auto s) { in.own[s] = out.next[s]; });
      General general;
      Phase<P>::run(node, then, in, out, effects, read_at, general);
      if constexpr (config.can_stop && P == config.last_phase) stop = out.stop;
      return stop;
    });
    for_each<Phase<last>::outputs>([&](auto s) {
      using Out = typename Phase<last>::Out;
      using T = TypeOf<Out::type(decltype(s)::value)>;
      (Out::template field<decltype(s)::value>(buffers.out) + buffers.index)[k] = unpacked<T>(out.next[s]);
    });
    for_each<Phase<last>::terms>([&](auto t) { results.term[t][k] = out.term[t]; });
    if (has_checks()) results.checked[k] = effects.checked;
    return stop;
  }

  Node start_;
  int length_;
};

}  // namespace torus::kernel
