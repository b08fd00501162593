// What goes into a phase for one node, and what comes out.


namespace torus::kernel {

constexpr Index nodes = volume(extent);                       // of one copy
constexpr u64 stride = (u64{nodes} * copies + 63) / 64 * 64;  // between the fields of a buffer

struct Inputs {
  Real fixed[room_for(fixed_buffers)];
  Real own[room_for(slots)];  // what the node kept from the phase before
  Real near[room_for(most_reads)];
  Real scattered[room_for(scatter_slots)];
  const double* total;  // of each summary
};

struct Outputs {
  Real next[room_for(slots)];
  Real term[room_for(most_terms)];  // for the summaries of the next exchange
  bool stop;
};

// The node's place in a buffer.
TORUS_INLINE Index index_of(const Node& node) { return node.copy * nodes + node.id; }

}  // namespace torus::kernel
