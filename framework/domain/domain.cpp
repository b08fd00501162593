#include "domain/domain.hpp"

#include <algorithm>

#include "kernels/common/sizes.cuh"

namespace torus {

std::int64_t Domain::stride() const { return kernel::field_stride(stored().volume() * copies); }

void Domain::for_each_span(const std::function<void(const Span&)>& visit) const {
  const Vec box = stored();
  if (extent == whole.sides && box == extent) return visit({0, 0, box.volume() * copies, false});
  for (std::int64_t here = 0; here < box.volume() * copies;) {
    const Vec place = place_in(box, here % box.volume());
    Vec node;
    bool is_ghost = false;
    for (int axis = 0; axis < 3; ++axis) {
      node[axis] = wrap(origin[axis] + place[axis] - ghost[axis], whole.sides[axis]);
      is_ghost |= place[axis] < ghost[axis] || place[axis] >= ghost[axis] + extent[axis];
    }
    const std::int64_t end = place.x < ghost.x              ? ghost.x
                             : place.x < ghost.x + extent.x ? ghost.x + extent.x
                                                            : box.x;
    const std::int64_t length = std::min(end - place.x, whole.sides.x - node.x);
    visit({here, here / box.volume() * whole.volume() + index_in(whole.sides, node), length, is_ghost});
    here += length;
  }
}

}  // namespace torus
