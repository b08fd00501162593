// One exchange as a thread sees it: the values from outside its patch, and how each can travel.
#pragma once

#include <cstdint>
#include <vector>

#include "plan/plan.hpp"
#include "topology/link_counts.hpp"
#include "topology/placement.hpp"

namespace torus {

// What a transport uses inside a tile. All else goes by the far route, the one between blocks.
struct NearRoutes {
  bool shuffle = false, shared = false;
};

// A value that a thread needs from another's patch.
struct Ghost {
  int slot = 0;
  Vec position;               // from the patch's first node
  int cell = 0;               // of the other patch, unless the placement is ragged
  std::uint64_t readers = 0;  // the cells that read it
  bool only_waits = false;    // nobody reads it: it makes waiting mutual
  bool by_shuffle = false, by_shared = false, by_far = false;  // for at least one thread
  int shared_row = 0, far_row = 0;
};

// A cell that threads publish.
struct Row {
  int slot = 0, cell = 0;

  bool operator==(const Row&) const = default;
};

struct Stencil {
  std::vector<NeighbourRead> reads;
  std::vector<Ghost> ghosts;
  std::vector<int> sources;  // per cell and read: a ghost, or -1 - cell of the thread's own patch
  std::vector<Row> shared_rows, far_rows;
  Vec radius;
  int row_reach = 0;            // of a marching tile, to the rows before and behind
  std::int64_t far_values = 0;  // that a team's board between blocks has room for
  LinkCounts links;             // of one copy, with every far link as `global`
};

// With `mutual`, a block also waits for every block that reads from it.
Stencil make_stencil(const Placement& placement, const std::vector<NeighbourRead>& reads, NearRoutes routes,
                     bool mutual);

}  // namespace torus
