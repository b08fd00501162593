// Which thread holds which nodes. kernels/geometry.cuh is the kernel's side of the same rules.
#pragma once

#include <cstdint>

#include "core/vec.hpp"

namespace torus {

constexpr int warp_size = 32;
constexpr int most_nodes_per_thread = 64;  // a thread keeps one bit for each

constexpr std::int64_t divide_up(std::int64_t a, std::int64_t b) { return (a + b - 1) / b; }
constexpr std::int64_t wrap(std::int64_t position, std::int64_t side) {
  return (position % side + side) % side;
}

// The torus is cut into tiles. A team of threads works on a tile, and each thread on a patch of its nodes.
struct Placement {
  Vec extent;
  Vec threads{1, 1, 1};  // of a team
  Vec patch{1, 1, 1};
  int halo = 1;  // rounds between exchanges. Above 1, a tile runs them as a small torus of its own
  Vec rim;       // how much of each side of a tile repeats its neighbours' nodes, for the halo
  bool is_reloaded = false;  // each exchange loads the whole tile, so even its surplus cells hold true values
  int teams = 1;  // of a block; more than one only where each is a single warp with a torus of its own

  Vec tile() const { return {threads.x * patch.x, threads.y * patch.y, threads.z * patch.z}; }
  Vec owned() const { return {tile().x - 2 * rim.x, tile().y - 2 * rim.y, tile().z - 2 * rim.z}; }
  Vec tiles() const {
    return {divide_up(extent.x, owned().x), divide_up(extent.y, owned().y), divide_up(extent.z, owned().z)};
  }
  // Marching tiles are one node thick along this axis, and go along it.
  int last_axis() const { return extent.z > 1 ? 2 : 1; }
  std::int64_t tiles_in_row() const { return tiles().volume() / tiles()[last_axis()]; }
  // Whole warps, so that every shuffle has all its lanes.
  int team_threads() const { return static_cast<int>(divide_up(threads.volume(), warp_size) * warp_size); }
  int block_threads() const { return teams * team_threads(); }
  // Whether the torus ends inside a patch, so that the cell which holds a neighbour differs between threads.
  bool is_ragged(int axis) const { return halo == 1 && !is_reloaded && extent[axis] % patch[axis] != 0; }
  bool is_ragged() const { return is_ragged(0) || is_ragged(1) || is_ragged(2); }
};

struct Owner {
  Vec tile;
  int thread = 0, cell = 0;
};

inline Owner owner_of(const Placement& placement, Vec node) {
  Vec tile, thread, cell;
  for (int axis = 0; axis < 3; ++axis) {
    const std::int64_t inside = node[axis] % placement.owned()[axis] + placement.rim[axis];
    tile[axis] = node[axis] / placement.owned()[axis];
    thread[axis] = inside / placement.patch[axis];
    cell[axis] = inside % placement.patch[axis];
  }
  return {tile, static_cast<int>(index_in(placement.threads, thread)),
          static_cast<int>(index_in(placement.patch, cell))};
}

}  // namespace torus
