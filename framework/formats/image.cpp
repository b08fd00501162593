#include "formats/image.hpp"

#include <fmt/format.h>

#include "core/memory.hpp"

namespace torus {

Image blank_image(std::int64_t width, std::int64_t height, Colour colour) {
  require_memory(width * height * std::int64_t{sizeof(Colour)},
                 fmt::format("a picture of {}x{} pixels", width, height));
  return {width, height, std::vector<Colour>(width * height, colour)};
}

}  // namespace torus
