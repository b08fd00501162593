#include "codegen/policies.hpp"

namespace torus {

const std::vector<TransportPolicy>& transport_policies() {
  static const std::vector<TransportPolicy> table{
      {"shuffle", "kernels/transport/shuffle.cuh", {.shuffle = true, .shared = true}},
      {"shared", "kernels/transport/shared.cuh", {.shared = true}},
      {"global", "kernels/transport/global.cuh", {}},
      {"scatter", "kernels/transport/scatter.cuh", {}, Delivery::scatter},
  };
  return table;
}

const std::vector<SyncPolicy>& sync_policies() {
  static const std::vector<SyncPolicy> table{
      {"grid", "kernels/sync/grid.cuh", Launch::cooperative, Board::global, 1200},
      {"launch", "kernels/sync/launch.cuh", Launch::per_exchange, Board::global, 3500},
      {"graph", "kernels/sync/launch.cuh", Launch::graph, Board::global, 1400},
      {"mailbox", "kernels/sync/mailbox.cuh", Launch::cooperative, Board::mail, 500},
      {"cluster", "kernels/sync/cluster.cuh", Launch::cluster, Board::cluster, 200},
      {"local", "kernels/sync/local.cuh", Launch::one_block, Board::global, 0},
  };
  return table;
}

const std::vector<SummaryPolicy>& summary_policies() {
  static const std::vector<SummaryPolicy> table{
      {"tree", "kernels/summary/tree.cuh", "kernels/summary/tree.cuh", Tally::per_block},
      {"hops", "kernels/summary/hops.cuh", "kernels/summary/hops_in_memory.cuh", Tally::per_node},
      {"atomic", "kernels/summary/atomic.cuh", "kernels/summary/atomic.cuh", Tally::per_copy},
  };
  return table;
}

}  // namespace torus
