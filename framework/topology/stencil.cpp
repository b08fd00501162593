#include "topology/stencil.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

namespace torus {
namespace {

// Tiles that are alike along one axis: those near an edge stand for themselves, one inner tile for the rest.
struct TileKind {
  std::int64_t index = 0, count = 1;
};

std::vector<TileKind> tile_kinds(const Placement& placement, const Stencil& stencil, int axis) {
  const std::int64_t tiles = placement.tiles()[axis];
  const std::int64_t near_edge =
      divide_up(stencil.radius[axis] + placement.rim[axis], placement.owned()[axis]);
  std::vector<TileKind> kinds;
  for (std::int64_t index = 0; index < tiles; index += kinds.back().count)
    kinds.push_back({index, index == near_edge ? std::max<std::int64_t>(1, tiles - 2 * near_edge - 1) : 1});
  return kinds;
}

// Whether every thread finds this position in its own patch.
bool is_own(const Placement& placement, Vec position) {
  for (int axis = 0; axis < 3; ++axis) {
    const std::int64_t patch = placement.patch[axis];
    if (position[axis] < 0 ||
        position[axis] >= (placement.is_ragged(axis) ? placement.extent[axis] % patch : patch))
      return false;
  }
  return true;
}

void list_ghosts(const Placement& placement, Stencil& stencil, bool mutual) {
  const Vec patch = placement.patch;
  std::map<NeighbourRead, int> known;
  const auto source_of = [&](int cell, const NeighbourRead& read, int sign) {
    Vec position = place_in(patch, cell), source;
    for (int axis = 0; axis < 3; ++axis) {
      position[axis] += sign * read.offset[axis];
      source[axis] = wrap(position[axis], patch[axis]);
      stencil.radius[axis] = std::max(stencil.radius[axis], std::abs(read.offset[axis]));
    }
    const auto source_cell = static_cast<int>(index_in(patch, source));
    if (is_own(placement, position)) return -1 - source_cell;
    const auto [entry, is_new] = known.try_emplace({read.slot, position}, stencil.ghosts.size());
    if (is_new) stencil.ghosts.push_back({read.slot, position, source_cell, 0, sign < 0});
    stencil.ghosts[entry->second].readers |= std::uint64_t{1} << cell;
    return entry->second;
  };
  for (int cell = 0; cell < patch.volume(); ++cell)
    for (const NeighbourRead& read : stencil.reads) stencil.sources.push_back(source_of(cell, read, 1));
  for (int cell = 0; mutual && cell < patch.volume(); ++cell)
    for (const NeighbourRead& read : stencil.reads) source_of(cell, read, -1);
}

// Follows one thread's links, which stand for those of `count` threads.
void route_thread(const Placement& placement, NearRoutes routes, Vec tile, int thread, std::int64_t count,
                  Stencil& stencil) {
  const bool has_halo = placement.halo > 1;
  // Under a halo the links stay in the tile, as if it were the whole torus.
  const Placement layout =
      has_halo ? Placement{placement.tile(), placement.threads, placement.patch} : placement;
  if (has_halo) tile = {};
  Vec origin = place_in(layout.threads, thread);
  for (int axis = 0; axis < 3; ++axis)
    origin[axis] = tile[axis] * layout.tile()[axis] + origin[axis] * layout.patch[axis];

  std::uint64_t cells = 0;
  for (int cell = 0; cell < layout.patch.volume(); ++cell) {
    const Vec place = place_in(layout.patch, cell);
    if (origin.x + place.x >= layout.extent.x || origin.y + place.y >= layout.extent.y ||
        origin.z + place.z >= layout.extent.z)
      continue;
    cells |= std::uint64_t{1} << cell;
    const auto reads = static_cast<std::ptrdiff_t>(stencil.reads.size());
    const auto first = stencil.sources.begin() + cell * reads;
    stencil.links.registers +=
        count * std::count_if(first, first + reads, [](int source) { return source < 0; });
  }
  for (Ghost& ghost : stencil.ghosts) {
    if ((placement.is_reloaded ? cells : ghost.readers & cells) == 0) continue;
    Vec position, node;
    for (int axis = 0; axis < 3; ++axis) {
      position[axis] = origin[axis] + ghost.position[axis];
      node[axis] = wrap(position[axis], layout.extent[axis]);
    }
    const bool is_behind = position.x < 0 || position.y < 0 || position.z < 0;
    const Owner owner = owner_of(layout, placement.is_reloaded && !is_behind ? position : node);
    const bool in_tile = owner.tile == tile && !(placement.is_reloaded && is_behind);
    if (ghost.only_waits) {
      ghost.by_far |= !in_tile;
      continue;
    }
    if (node != position && !has_halo) stencil.links.wrapping += count;
    if (routes.shuffle && in_tile && owner.thread / warp_size == thread / warp_size &&
        owner.cell == ghost.cell) {
      ghost.by_shuffle = true;
      stencil.links.shuffle += count;
    } else if (routes.shared && in_tile) {
      ghost.by_shared = true;
      stencil.links.shared += count;
    } else {
      ghost.by_far = true;
      stencil.links.global += count;
    }
  }
}

// The row that holds the ghost's cell. Where that differs between threads: the first of all its slot's cells.
int row_of(const Placement& placement, const Ghost& ghost, std::vector<Row>& rows) {
  const Row first{ghost.slot, placement.is_ragged() ? 0 : ghost.cell};
  const auto row = static_cast<int>(std::find(rows.begin(), rows.end(), first) - rows.begin());
  if (row < static_cast<int>(rows.size())) return row;
  rows.push_back(first);
  for (int cell = 1; placement.is_ragged() && cell < placement.patch.volume(); ++cell)
    rows.push_back({ghost.slot, cell});
  return row;
}

// As kernels/far_numbering.cuh numbers them.
std::int64_t nodes_on_edge(const Placement& placement, Vec radius) {
  std::int64_t count = 0;
  for (int axis = 0; axis < 3; ++axis)
    if (placement.tiles()[axis] > 1)
      count += 2 * radius[axis] * (placement.tile().volume() / placement.tile()[axis]);
  return divide_up(count, 16) * 16;
}

std::int64_t count_far_values(const Placement& placement, const Stencil& stencil, NearRoutes routes) {
  if (!routes.shared) return std::ssize(stencil.far_rows) * placement.team_threads();
  int slots = 0;
  for (const Row& row : stencil.far_rows) slots = std::max(slots, row.slot + 1);
  return slots * nodes_on_edge(placement, stencil.radius);
}

}  // namespace

Stencil make_stencil(const Placement& placement, const std::vector<NeighbourRead>& reads, NearRoutes routes,
                     bool mutual) {
  Stencil stencil{reads};
  if (reads.empty()) return stencil;
  list_ghosts(placement, stencil, mutual);
  const auto kinds = [&](int axis) {
    return placement.halo > 1 ? std::vector<TileKind>{{0, placement.tiles()[axis]}}
                              : tile_kinds(placement, stencil, axis);
  };
  for (const TileKind z : kinds(2))
    for (const TileKind y : kinds(1))
      for (const TileKind x : kinds(0))
        for (int thread = 0; thread < placement.threads.volume(); ++thread)
          route_thread(placement, routes, {x.index, y.index, z.index}, thread, x.count * y.count * z.count,
                       stencil);
  for (Ghost& ghost : stencil.ghosts) {
    if (ghost.by_shared) ghost.shared_row = row_of(placement, ghost, stencil.shared_rows);
    if (ghost.by_far) ghost.far_row = row_of(placement, ghost, stencil.far_rows);
  }
  stencil.far_values = count_far_values(placement, stencil, routes);
  return stencil;
}

}  // namespace torus
