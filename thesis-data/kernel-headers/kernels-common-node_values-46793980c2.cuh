// What goes into a phase for one node, and what comes out.


namespace torus::kernel {

TORUS_CONSTANT Vec extent = config.extent;
constexpr Index nodes = volume(extent);  // of one copy

struct Node {
  Vec at;
  Index id;
  u32 copy;
};

// Where the nodes of a rank's part lie in the whole torus.
struct Whereabouts {
  Vec origin, owned;
  const double* rings;

  TORUS_INLINE static Vec vec_of(Triple v) { return {Coord(v.x), Coord(v.y), Coord(v.z)}; }
  TORUS_INLINE static Whereabouts of(const Arguments& args) {
    if constexpr (!config.is_part) return {};
    return {vec_of(args.part.origin), vec_of(args.part.owned), args.part.rings};
  }

  // Whether it is no ghost cell.
  TORUS_INLINE bool owns(const Node& node) const {
    if constexpr (!config.is_part) return true;
    return owns<0>(node.at) & owns<1>(node.at) & owns<2>(node.at);
  }
  TORUS_INLINE Node in_whole(const Node& node) const {
    if constexpr (!config.is_part) return node;
    const Vec at{in_whole<0>(node.at), in_whole<1>(node.at), in_whole<2>(node.at)};
    return {at, index_in(config.whole, at), node.copy};
  }
  // As copy * nodes + id, in the whole torus.
  TORUS_INLINE u64 number_of(const Node& node) const {
    return node.copy * (config.is_part ? volume(config.whole) : nodes) + in_whole(node).id;
  }
  // The result of a summary along an axis that is cut. `before` counts those of earlier summaries.
  template <int Axis>
  TORUS_INLINE double ring(u64 before, const Node& node) const {
    constexpr Vec keeps{Axis != 0, Axis != 1, Axis != 2}, face = extent * keeps + Vec{1, 1, 1} - keeps;
    return rings[before + u64{node.copy} * volume(face) + index_in(face, node.at * keeps)];
  }

 private:
  template <int Axis>
  TORUS_INLINE bool owns(Vec at) const {
    constexpr Coord ghost = along<Axis>(config.ghost), is_cut = along<Axis>(config.is_cut);
    return is_cut == 0 || Index(along<Axis>(at) - ghost) < Index(along<Axis>(owned));
  }
  template <int Axis>
  TORUS_INLINE Coord in_whole(Vec at) const {
    constexpr Coord side = along<Axis>(config.whole), is_cut = along<Axis>(config.is_cut);
    if constexpr (is_cut == 0) return along<Axis>(at);
    const Coord place = along<Axis>(origin) + along<Axis>(at);
    return place < 0 ? place + side : place >= side ? place - side : place;
  }
};

struct Moment {
  u64 round, seed;
  bool stopped;  // `until` has held, so the copy stays in that round
  Passes passes{};
  Whereabouts part{};

  TORUS_INLINE static Moment of(const Arguments& args, u32 copy, u32 turn) {
    const u64 round = args.round + args.status->rounds_before + turn, last = args.stopped_in[copy];
    const bool stopped = last != 0 && last <= round;
    return {stopped ? last : round, args.seed, stopped, {}, Whereabouts::of(args)};
  }
  TORUS_INLINE Moment next(bool stop) const { return {round + !stop, seed, stop, {}, part}; }

  // For the phases with which the stage resumes.
  TORUS_INLINE Moment resumed(const Stage& stage, bool stop) const {
    Moment then = stage.goes_on() ? next(stop) : *this;
    then.passes = stage.after(passes);
    return then;
  }
};

struct Inputs {
  Slot fixed[room_for(config.fixed_buffers)];
  Slot own[room_for(config.slots)];  // what the node kept from the phase before
  Slot neighbour[room_for(config.most_reads)];
  Real scattered[room_for(config.scatter_slots)];
  double ring[room_for(config.most_rings)];  // of each summary along an axis, as carried_result() gives it
  const double* total;                       // of each summary
};

struct Outputs {
  Slot next[room_for(config.slots)];
  Term term[room_for(config.most_terms)];  // for the summaries of the next exchange
  bool stop;
};

// What a node computes between two exchanges. The generator writes the model as Phase<0>, Phase<1> and so on.
template <int Number>
struct Phase {
  using In = Slots<ValueType::real>;
  using Out = In;
  using Fixed = Slots<>;
  static constexpr int inputs = 1, outputs = 1, scattered = 0;  // slots
  static constexpr int gathered = 0, gathered_bytes = sizeof(Slot),
                       gathered_slot[] = {0};      // those that `at` reads
  static constexpr int first_ring = 0, rings = 0;  // whose results arrive
  static constexpr int first_summary = 0, terms = 0, first_histogram = 0, histograms = 0;
  static constexpr bool follows_exchange = false, awaits_summaries = false, needs_all_nodes = true,
                        uses_position = false, has_checks = false;
  // Whether it is first run in the usual way of numerics/usual.hpp, and so may be run twice.
  static constexpr bool tries_usual = false;
  static constexpr int first_survey = 0, surveys = 0, surveyed_field[] = {0};
  static constexpr int cycles = 0, last_in_cycle = -1;  // around it; and the end of the one that it begins
  static constexpr u32 passes[] = {0};                  // of each
  static constexpr bool uses_total[] = {false};

  // `effects` takes all that is not for the next phase: checks, records, fields to save. read_at(k, place)
  // gives the k-th gathered slot of any node, and all lanes of a warp call it together.
  template <class Effects, class ReadAt, class Functions>
  TORUS_INLINE static void run(const Node& node, Moment now, const Inputs& in, Outputs& out, Effects& effects,
                               ReadAt read_at, Functions& with) {}
};

// Calls run(with) in the usual way if that is to be tried, and in the general way if that is not enough. What
// a miss did to `nonfinite` is taken back.
template <bool TriesUsual, class Run>
TORUS_INLINE void in_either_way(bool& nonfinite, Run&& run) {
  if constexpr (TriesUsual) {
    const bool before = nonfinite;
    Usual usual;
    run(usual);
    if (__builtin_expect(!usual.missed, true)) return;
    nonfinite = before;
  }
  General general;
  run(general);
}

// How often phase P has run since the workspace was cleared.
template <int P>
TORUS_INLINE u32 epoch_of(u32 turn, Passes done) {
  for_each<Phase<P>::cycles>([&](auto k) {
    constexpr u32 passes = Phase<P>::passes[decltype(k)::value];
    turn = turn * passes + done.of[k];
  });
  return turn;
}

// The node's place in a buffer.
TORUS_INLINE Index index_of(const Node& node) { return node.copy * nodes + node.id; }

}  // namespace torus::kernel
