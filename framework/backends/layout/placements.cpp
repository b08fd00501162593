#include "backends/layout/placements.hpp"

#include <algorithm>
#include <utility>

#include "backends/layout/shapes.hpp"

namespace torus {
namespace {

// How many patches the torus has along each axis.
Vec span_of(Vec extent, Vec patch) {
  return {divide_up(extent.x, patch.x), divide_up(extent.y, patch.y), divide_up(extent.z, patch.z)};
}

// A tile with a rim may have to be larger than the torus.
Vec widened(Vec span, Vec rim) {
  for (int axis = 0; axis < 3; ++axis)
    if (span[axis] < 2 * rim[axis]) span[axis] += 2 * rim[axis];
  return span;
}

// A tile that goes all the way round an axis needs no rim there.
Placement with_rim(Placement placement, Vec rim) {
  for (int axis = 0; axis < 3; ++axis)
    placement.rim[axis] = placement.tile()[axis] == placement.extent[axis] ? 0 : rim[axis];
  return placement;
}

// How many tori of one warp share a block; 0 if they are not of that kind.
int teams_for(const KernelSpec& spec, const Choices& choices, Vec span) {
  if (spec.sync->launch != Launch::one_block || span.volume() > warp_size) return 0;
  if (!choices.block)
    return static_cast<int>(std::min<std::int64_t>(usual_threads / warp_size, spec.plan->copies));
  const std::int64_t threads = choices.block->volume();
  return choices.block->dimensions == 1 && threads % warp_size == 0 ? static_cast<int>(threads / warp_size)
                                                                    : 0;
}

// Tiles that are one node thick along the last axis.
std::vector<Placement> marching_placements(const KernelSpec& spec, const Choices& choices,
                                           Placement placement, Vec rim) {
  const int axis = placement.last_axis();
  if (std::exchange(rim[axis], 0) == 0) return {};
  Vec row = placement.extent;
  row[axis] = 1;
  std::vector<Placement> placements;
  for (const Vec patch : patch_shapes(choices.nodes_per_thread, row)) {
    std::vector<Vec> shapes = thread_shapes(choices.block, widened(span_of(row, patch), rim), 1);
    // A lone warp that shuffles needs no barrier.
    if (!choices.block && spec.transport->routes.shuffle) shapes.push_back({warp_size, 1, 1});
    placement.patch = patch;
    for (const Vec threads : shapes) {
      placement.threads = threads;
      if (placement.tile()[axis] == 1) placements.push_back(with_rim(placement, rim));
    }
  }
  return placements;
}

}  // namespace

std::vector<Placement> placements_for(const KernelSpec& spec, const Choices& choices, const GpuLimits& gpu) {
  const bool sweeps = spec.skeleton == Skeleton::sweep;
  Placement placement{
      .extent = spec.plan->size.sides, .halo = choices.halo.value_or(1), .is_reloaded = sweeps};
  Vec rim = placement.halo > 1 ? spec.plan->reach() : Vec{};
  for (int axis = 0; axis < 3; ++axis) rim[axis] *= placement.halo;
  if (spec.skeleton == Skeleton::march) return marching_placements(spec, choices, placement, rim);

  const int largest_worth_sweeping = spec.plan->slots() > 0 ? 10 : 16;
  const int most_tiles = spec.sync->launch == Launch::cluster ? gpu.cluster_blocks : 1;
  std::vector<Placement> placements;
  for (const Vec patch : spec.style == Style::plain
                             ? std::vector{Vec{1, 1, 1}}
                             : patch_shapes(choices.nodes_per_thread, placement.extent)) {
    if (sweeps && !choices.nodes_per_thread && patch.volume() > largest_worth_sweeping) continue;
    const Vec span = span_of(placement.extent, patch);
    const int teams = teams_for(spec, choices, span);
    placement.patch = patch;
    placement.teams = std::max(1, teams);
    std::vector<Vec> shapes{span};
    if (teams == 0) shapes = thread_shapes(choices.block, widened(span, rim), most_tiles);
    if (!choices.block && widened(span, rim) != span) shapes.push_back(span);
    for (const Vec threads : shapes) {
      placement.threads = threads;
      placements.push_back(with_rim(placement, rim));
    }
  }
  return placements;
}

}  // namespace torus
