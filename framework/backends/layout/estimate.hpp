// A rough cost model. It only ranks layouts and cuts long launches short; no figure from it is ever reported.
#pragma once

#include "codegen/kernel_spec.hpp"
#include "devices/gpu_limits.hpp"

namespace torus {

// Instructions that one node takes for one round.
double operations_of(const Plan& plan);

class Estimator {
 public:
  Estimator(const Plan& plan, const GpuLimits& gpu);

  // That a thread needs if nothing is to spill, and that it can have.
  int registers_wanted(const KernelSpec& spec) const;
  int registers_to_be_safe(const KernelSpec& spec) const;  // whichever the backend; it errs on the high side
  int registers_given(const KernelSpec& spec) const;

  double round_ns(const KernelSpec& spec) const;

 private:
  struct Exchanged {
    Vec behind, ahead;  // how far one slot is read in each direction
    bool has_corners = false;
  };
  // Values that a thread obtains in a round: along x, and along y or z.
  struct Ghosts {
    double sideways = 0, across = 0;
  };

  // With `tiles`, only along the axes that are cut into several.
  Ghosts ghosts_of(Vec patch, Vec tiles = {2, 2, 2}) const;
  Ghosts near_ghosts(const KernelSpec& spec) const;
  double far_ghosts(const KernelSpec& spec) const;
  double tile_cycles(const KernelSpec& spec) const;
  double memory_ns(const KernelSpec& spec, double bytes_per_node) const;

  double bytes_per_pass() const;
  double unaligned(const Placement& placement) const;
  double march_ns(const KernelSpec& spec) const;

  const Plan& plan_;
  const GpuLimits& gpu_;
  double operations_;
  int words_;          // registers per value
  int fields_;         // that a node holds
  double shares_ = 0;  // that it scatters
  std::vector<Exchanged> exchanged_;
};

}  // namespace torus
