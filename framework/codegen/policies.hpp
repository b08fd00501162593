// The interchangeable parts of a kernel. Each is a file in kernels/ and a row in policies.cpp.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/text.hpp"
#include "plan/lowering.hpp"
#include "topology/stencil.hpp"

namespace torus {

struct TransportPolicy {
  std::string_view name, header;
  NearRoutes routes;
  Delivery delivery = Delivery::gather;

  bool every_link_is_far() const { return !routes.shared; }
};

// What the host must arrange for the kernel's way of waiting.
enum class Launch {
  cooperative,   // all blocks on the GPU at once
  cluster,       // each torus's blocks as one cluster
  one_block,     // each torus in one block
  per_exchange,  // the kernel does not wait: it ends
  graph,         // the same, replayed from a recording
};

// The file in kernels/boards/ that carries values between blocks.
enum class Board { global, mail, cluster };

struct SyncPolicy {
  std::string_view name, header;
  Launch launch;
  Board board;
  double wait_ns;  // for one exchange, roughly; it ranks layouts

  bool is_persistent() const { return launch != Launch::per_exchange && launch != Launch::graph; }
  // Whether a wait covers all blocks and all global memory, so that nodes may live there.
  bool can_sweep() const {
    return !is_persistent() || (launch == Launch::cooperative && board == Board::global);
  }
};

enum class Tally { per_block, per_copy, per_node };  // where a summary's totals lie between the waits

struct SummaryPolicy {
  std::string_view name, header, sweep_header;
  Tally tally;
};

// The first row of each table is its default.
const std::vector<TransportPolicy>& transport_policies();
const std::vector<SyncPolicy>& sync_policies();
const std::vector<SummaryPolicy>& summary_policies();

template <class Policy>
std::vector<std::string> names_in(const std::vector<Policy>& table) {
  std::vector<std::string> names;
  names.reserve(table.size());
  for (const Policy& policy : table) names.emplace_back(policy.name);
  return names;
}

// Rejects an unknown name as a value of `option`.
template <class Policy>
const Policy* find_policy(const std::vector<Policy>& table, std::string_view name, std::string_view option) {
  require_one_of(name, names_in(table), option);
  const Policy* policy = table.data();
  while (policy->name != name) ++policy;
  return policy;
}

}  // namespace torus
