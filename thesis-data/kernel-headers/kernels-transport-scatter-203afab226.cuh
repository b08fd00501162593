// Instead of fetching its neighbours' values, each node adds its share to the nodes that would read it.
//
// For: a node's value is loaded once. Against: each share is an atomic addition in the L2 cache, where shares
// for one node queue up, and floating-point sums depend on the order in which they arrive.


#define TORUS_SCATTERS

namespace torus::kernel {

// The totals lie behind a buffer's ordinary slots.
TORUS_INLINE Real* total_of(Real* buffer, int sum, Index index) {
  return buffer + (slots + sum) * stride + index;
}

// `offset` leads from the reader to this node.
TORUS_INLINE void send_share(Real* buffer, int sum, const Node& node, Vec offset, Real share) {
  const Node reader{{}, index_in(extent, wrap(node.at - offset)), node.copy};
  atomicAdd(total_of(buffer, sum, index_of(reader)), share);
}

// Leaves a zero for the exchange after next to add to.
TORUS_INLINE Real take_shares(Real* buffer, int sum, const Node& node) {
  Real* total = total_of(buffer, sum, index_of(node));
  const Real value = *total;
  *total = 0;
  return value;
}

}  // namespace torus::kernel
