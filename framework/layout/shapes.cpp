#include "layout/shapes.hpp"

#include <map>
#include <set>

namespace torus {
namespace {

// A search asks for the same few numbers' divisors thousands of times.
const std::vector<std::int64_t>& divisors_of(std::int64_t number) {
  thread_local std::map<std::int64_t, std::vector<std::int64_t>> known;
  const auto [entry, is_new] = known.try_emplace(number);
  for (std::int64_t each = 1; is_new && each <= number; ++each)
    if (number % each == 0) entry->second.push_back(each);
  return entry->second;
}

// Boxes of this volume that are flat wherever `extent` is, and if possible no more than twice as long.
std::vector<Vec> boxes_of(std::int64_t volume, Vec extent) {
  std::vector<Vec> all, snug;
  const std::vector<std::int64_t>& divisors = divisors_of(volume);
  for (const std::int64_t z : divisors)
    for (const std::int64_t y : divisors) {
      if ((z > 1 && extent.z == 1) || (y > 1 && extent.y == 1) || volume / z % y != 0) continue;
      const Vec box{volume / z / y, y, z};
      all.push_back(box);
      if (box.x < 2 * extent.x && box.y < 2 * extent.y && box.z < 2 * extent.z) snug.push_back(box);
    }
  return snug.empty() ? all : snug;
}

std::int64_t whole_warps(std::int64_t threads) { return kernel::round_up(threads, warp_size); }

// Tiles that cut the torus evenly into at most `most_tiles`, also widened to whole warps.
std::set<Vec> even_cuts(Vec span, int most_tiles) {
  std::set<Vec> tiles;
  for (int count = 1; count <= most_tiles; ++count)
    for (const Vec cuts : boxes_of(count, span)) {
      const Vec tile = span_of(span, cuts);
      tiles.insert(tile);
      if (tile.volume() > warp_size) tiles.insert({whole_warps(tile.x), tile.y, tile.z});
    }
  return tiles;
}

}  // namespace

std::vector<Vec> register_tile_shapes(const std::optional<Size>& asked, Vec extent) {
  if (asked) return asked->dimensions > 1 ? std::vector{asked->sides} : boxes_of(asked->volume(), extent);
  std::vector<Vec> boxes;
  for (const int volume : {1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 25, 32})
    for (const Vec box : boxes_of(volume, extent))
      if (extent.z == 1 || (box.x <= 4 && box.y <= 5 && box.z <= 8)) boxes.push_back(box);
  return boxes;
}

std::vector<Vec> thread_shapes(const std::optional<Size>& asked, Vec span, int most_tiles) {
  if (asked && asked->dimensions > 1) return {asked->sides};
  std::set<Vec> shapes = even_cuts(span, std::max(1, most_tiles));
  if (asked) std::erase_if(shapes, [&](Vec shape) { return whole_warps(shape.volume()) != asked->volume(); });
  for (const std::int64_t volume :
       asked ? std::vector{asked->volume()} : std::vector<std::int64_t>{64, 128, 256, 512, 1024})
    for (const Vec shape : boxes_of(volume, span))
      if (asked || (shape.x >= std::min<std::int64_t>(8, span.x) && shape.x <= 256)) shapes.insert(shape);
  return {shapes.begin(), shapes.end()};
}

Vec span_of(Vec extent, Vec register_tile) {
  return {divide_up(extent.x, register_tile.x), divide_up(extent.y, register_tile.y),
          divide_up(extent.z, register_tile.z)};
}

Vec widened(Vec span, Vec halo) {
  for (int axis = 0; axis < 3; ++axis)
    if (span[axis] < 2 * halo[axis]) span[axis] += 2 * halo[axis];
  return span;
}

Tiling with_threads(Tiling tiling, Vec threads) {
  tiling.threads = threads;
  for (int axis = 0; axis < 3; ++axis)
    if (tiling.tile()[axis] == tiling.extent[axis]) tiling.halo[axis] = 0;
  return tiling;
}

}  // namespace torus
