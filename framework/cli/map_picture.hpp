// Pictures of which block and warp hold each node, in the layer z = 0.
#pragma once

#include <string>

#include "backends/inspect.hpp"
#include "formats/image.hpp"
#include "formats/terminal.hpp"

namespace torus::cli {

// A hue per block and a lightness per warp. Of a torus too large for either picture, it shows the first
// corner.
Image map_image(const NodeMap& map, const Size& size);
std::string map_in_terminal(const NodeMap& map, const Size& size, const Terminal& terminal);

}  // namespace torus::cli
