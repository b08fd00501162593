// The words in which a policy's file says what it needs. The host reads those lines before anything is
// compiled (layout/policies.cpp), so each must have the form `constexpr TYPE NAME = VALUE;`.

namespace torus::kernel {

// A transport's `route`: the nearest mechanism that it uses. Beyond that one's reach it uses the next.
enum class Route { shuffle, shared, global };

// A sync's `launch`: what the host must arrange for its way of waiting.
enum class Launch {
  cooperative,   // all blocks on the GPU at once
  cluster,       // each torus's blocks as one cluster
  one_block,     // each torus in one block
  per_exchange,  // the kernel does not wait: it ends
  graph,         // the same, replayed from a recording
};

// A sync's `crossing`: where values cross between blocks (tuned/buffers/).
enum class Crossing {
  global,   // global memory, with a barrier between writing and reading
  mailbox,  // tagged messages, which are their own signal
  cluster,  // the writer's shared memory, with a barrier
};

// A summary's `totals`: where they lie between the waits.
enum class Totals { per_block, per_copy, per_node };

// With a total per node, its `pattern`: who sends to whom in which step (domain/hop_pattern.cpp).
enum class HopPattern { ring, two_way, root, doubling };

// A schedule's: whom a thread reads from.
enum class Linking {
  across_tiles,  // the thread that holds the node for the whole launch
  reloaded,     // its own tile, fresh from memory and so true even past the torus's edge, or else that memory
  within_tile,  // its own tile, which wraps like a torus and so spoils its halo
};

}  // namespace torus::kernel
