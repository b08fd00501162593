// What goes into a phase for one node, and what comes out.
#pragma once

#include "kernels/common/config.cuh"

namespace torus::kernel {

TORUS_CONSTANT Vec extent = config.extent;
constexpr Index nodes = volume(extent);                           // of one copy
constexpr u64 stride = field_stride(i64(nodes) * config.copies);  // between the fields of a buffer

struct Node {
  Vec at;
  Index id;
  u32 copy;
};

struct Moment {
  u64 round, seed;
  bool stopped;  // `until` has held, so the copy stays in that round

  TORUS_INLINE static Moment of(const Arguments& args, u32 copy, u32 turn) {
    const u64 round = args.round + args.status->rounds_before + turn, last = args.stopped_in[copy];
    const bool stopped = last != 0 && last <= round;
    return {stopped ? last : round, args.seed, stopped};
  }
  TORUS_INLINE Moment next(bool stop) const { return {round + !stop, seed, stop}; }
};

struct Inputs {
  Real fixed[room_for(config.fixed_buffers)];
  Real own[room_for(config.slots)];  // what the node kept from the phase before
  Real neighbour[room_for(config.most_reads)];
  Real scattered[room_for(config.scatter_slots)];
  const double* total;  // of each summary
};

struct Outputs {
  Real next[room_for(config.slots)];
  Real term[room_for(config.most_terms)];  // for the summaries of the next exchange
  bool stop;
};

// What a node computes between two exchanges. The generator writes the model as Phase<0>, Phase<1> and so on.
template <int Number>
struct Phase {
  static constexpr int inputs = 1, outputs = 1, scattered = 0;  // slots
  static constexpr int first_summary = 0, terms = 0, first_histogram = 0, histograms = 0;
  static constexpr bool awaits_summaries = false, needs_all_nodes = true, uses_position = false,
                        has_checks = false;
  static constexpr int surveys = 0, surveyed_field[] = {0};
  static constexpr bool uses_total[] = {false};

  // `effects` takes all that is not for the next phase: checks, records, fields to save.
  template <class Effects>
  TORUS_INLINE static void run(const Node& node, Moment now, const Inputs& in, Outputs& out,
                               Effects& effects);
};

// The node's place in a buffer.
TORUS_INLINE Index index_of(const Node& node) { return node.copy * nodes + node.id; }

}  // namespace torus::kernel
