// The tiles and register tiles that are worth considering.
#pragma once

#include <optional>
#include <vector>

#include "domain/tiling.hpp"

namespace torus {

constexpr int usual_threads = 256;  // of a block

// Each is `asked` if that has several sides, the boxes of that volume if it is one number, and else a choice.
std::vector<Vec> register_tile_shapes(const std::optional<Size>& asked, Vec extent);

// `span` is how many register tiles the torus has along each axis. With `most_tiles`, it must be cut into no
// more.
std::vector<Vec> thread_shapes(const std::optional<Size>& asked, Vec span, int most_tiles);

Vec span_of(Vec extent, Vec register_tile);
// A tile with a halo may have to be larger than the torus.
Vec widened(Vec span, Vec halo);
// A tile that goes all the way round an axis needs no halo there.
Tiling with_threads(Tiling tiling, Vec threads);

}  // namespace torus
