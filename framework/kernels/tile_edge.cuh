// Numbers the nodes of a tile that other tiles read, so that a board needs room for no others.
#pragma once

#include "kernels/geometry.cuh"

namespace torus::kernel {

// The edge is a slab at each end of each axis. A node in several slabs counts for the last axis.
template <class Stencil>
struct TileEdge {
  static constexpr Coord deep_x = tiles.x > 1 ? Stencil::radius.x : 0,
                         deep_y = tiles.y > 1 ? Stencil::radius.y : 0,
                         deep_z = tiles.z > 1 ? Stencil::radius.z : 0;
  static constexpr int along_x = 2 * deep_x * tile_size.y * tile_size.z,
                       along_y = 2 * deep_y * tile_size.x * tile_size.z,
                       along_z = 2 * deep_z * tile_size.x * tile_size.y;
  static constexpr int size = (along_x + along_y + along_z + 15) / 16 * 16;  // whole cache lines

  TORUS_INLINE static bool holds(const Seat& seat, int cell) {
    return seat.shows(cell, {deep_x, deep_y, deep_z});
  }

  // Of a node on the edge of the tile that owns it.
  TORUS_INLINE static int number(Vec position) {
    const Vec node = wrap(position), corner = divide(node, tile_size) * tile_size;
    const Vec at = node - corner, left = extent - corner;
    const int x = layer(at.x, left.x, tile_size.x, deep_x), y = layer(at.y, left.y, tile_size.y, deep_y),
              z = layer(at.z, left.z, tile_size.z, deep_z);
    // The same cells of neighbouring threads lie side by side, since they are moved together.
    const int column = at.x % patch.x * threads.x + at.x / patch.x;
    if (z >= 0) return (z * tile_size.y + at.y) * tile_size.x + column;
    if (y >= 0) return along_z + (y * tile_size.z + at.z) * tile_size.x + column;
    return along_z + along_y + (x * tile_size.z + at.z) * tile_size.y + at.y % patch.y * threads.y +
           at.y / patch.y;
  }

 private:
  // Among the layers of an axis's two slabs; negative between them. The torus may end inside the tile.
  TORUS_INLINE static int layer(Coord at, Coord left, Coord side, Coord deep) {
    const Coord from_end = (left < side ? left : side) - 1 - at;
    return at < deep ? at : from_end < deep ? deep + from_end : -1;
  }
};

}  // namespace torus::kernel
