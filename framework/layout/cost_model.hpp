// The terms from which schedules estimate their rounds. The estimates only rank layouts and cut long launches
// short; none is ever reported.
#pragma once

#include "layout/coefficients.hpp"
#include "layout/layout.hpp"

namespace torus {

// Instructions that one node takes for one round.
double operations_of(const Plan& plan);

inline double real(std::int64_t whole) { return static_cast<double>(whole); }
// Two kinds of work that overlap, though never perfectly.
double overlapped(double a, double b);

class CostModel {
 public:
  // Values that a box of nodes obtains in a round: along x, and along y or z.
  struct Ghosts {
    double sideways = 0, across = 0;

    double all() const { return sideways + across; }
  };
  // An SM's cycles for one round on the tiles that it holds.
  struct Cycles {
    double arithmetic, moves, latency;
    double issue;          // of a lone warp's instructions, one after another
    double warps, spills;  // the second per warp
  };

  CostModel(const Plan& its_plan, const GpuLimits& its_gpu);

  // With `cuts`, only along the axes that are cut into several.
  Ghosts ghosts_of(Vec box, Vec cuts = {2, 2, 2}) const;

  // For a thread's nodes, summaries and shares, and that share of its ghosts.
  double registers_for_tile(const Draft& draft, double ghosts_held) const;
  double registers_for_temporaries(const Draft& draft) const;      // among those
  int registers_to_be_safe(const Draft& draft, int wanted) const;  // whichever the backend
  int registers_given(const Draft& draft) const;
  std::int64_t blocks_with(int registers, const Tiling& tiling) const;  // on an SM

  // A thread has those ghosts, of which `crossing` may come from another block.
  Cycles cycles(const Draft& draft, int registers, Ghosts ghosts, double crossing = 0) const;
  // Of all tiles, given what an SM takes for those that it holds at once.
  double compute_ns(const Draft& draft, double cycles) const;
  double memory_ns(const Draft& draft, double bytes_per_node, double links_per_node) const;
  double bytes_per_pass() const;
  double narrow(const Tiling& tiling) const;
  double unaligned(const Tiling& tiling) const;

  const Plan& plan;
  const GpuLimits& gpu;
  const double operations;
  const int words;                                          // registers per value
  const int fields;                                         // that a node holds
  const std::int64_t slot_bytes, state_bytes, fixed_bytes;  // of a node in memory

 private:
  struct Exchanged {
    Vec behind, ahead;  // how far one slot is read in each direction
    bool has_corners = false;
  };

  double ring_latency(const Tiling& tiling) const;

  std::vector<int> ring_axes_;
  double most_alive_, summaries_;
  bool has_slow_function_ = false, has_loops_ = false;
  double shares_ = 0;  // that a node scatters
  std::vector<Exchanged> exchanged_;
  std::vector<Vec> far_reads_;
};

}  // namespace torus
