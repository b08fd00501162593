// Instead of fetching its neighbours' values, each node adds its share to the nodes that would read it.
//
// For: a node's value is loaded once. Against: each share is an atomic addition in the L2 cache, where shares
// for one node queue up, and floating-point sums depend on the order in which they arrive.


#define TORUS_SCATTERS

namespace torus::kernel {

class Scatter {
 public:
  static constexpr Route route = Route::global;
  static constexpr bool scatters = true;

  // `offset` leads from the reader to this node.
  TORUS_INLINE static void send(void* buffer, int sum, const Node& node, Vec offset, Real share) {
    if (is_cut_off(node.at - offset)) return;
    const Node reader{{}, index_in(extent, wrap(node.at - offset)), node.copy};
    atomicAdd(total_of(buffer, sum, reader), share);
  }

  // Leaves a zero for the exchange after next to add to.
  TORUS_INLINE static Real take(void* buffer, int sum, const Node& node) {
    Real* total = total_of(buffer, sum, node);
    const Real value = *total;
    *total = 0;
    return value;
  }

 private:
  // The totals lie behind a buffer's ordinary slots.
  TORUS_INLINE static Real* total_of(void* buffer, int sum, const Node& node) {
    return reinterpret_cast<Real*>(static_cast<char*>(buffer) + config.slot_bytes * stride) + sum * stride +
           index_of(node);
  }
};

}  // namespace torus::kernel
