// The tiles and patches that are worth considering.
#pragma once

#include <optional>
#include <vector>

#include "core/vec.hpp"

namespace torus {

// Each is `asked` if that has several sides, the boxes of that volume if it is one number, and else a choice.
std::vector<Vec> patch_shapes(const std::optional<Size>& asked, Vec extent);

// `span` is how many patches the torus has along each axis. With `most_tiles`, it must be cut into no more.
std::vector<Vec> thread_shapes(const std::optional<Size>& asked, Vec span, int most_tiles);

}  // namespace torus
