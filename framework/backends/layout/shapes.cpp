#include "backends/layout/shapes.hpp"

#include <map>
#include <set>

#include "topology/placement.hpp"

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

std::int64_t whole_warps(std::int64_t threads) { return divide_up(threads, warp_size) * warp_size; }

// Tiles that cut the torus evenly into at most `most_tiles`, also widened to whole warps.
std::set<Vec> even_cuts(Vec span, int most_tiles) {
  std::set<Vec> tiles;
  for (int count = 1; count <= most_tiles; ++count)
    for (const Vec cuts : boxes_of(count, span)) {
      const Vec tile{divide_up(span.x, cuts.x), divide_up(span.y, cuts.y), divide_up(span.z, cuts.z)};
      tiles.insert(tile);
      if (tile.volume() > warp_size) tiles.insert({whole_warps(tile.x), tile.y, tile.z});
    }
  return tiles;
}

}  // namespace

std::vector<Vec> patch_shapes(const std::optional<Size>& asked, Vec extent) {
  if (asked) return asked->dimensions > 1 ? std::vector{asked->sides} : boxes_of(asked->volume(), extent);
  std::vector<Vec> patches;
  for (const int volume : {1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 25, 32})
    for (const Vec patch : boxes_of(volume, extent))
      if (extent.z == 1 || (patch.x <= 4 && patch.y <= 5 && patch.z <= 8)) patches.push_back(patch);
  return patches;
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

}  // namespace torus
