#pragma once

#include "kernels/geometry.cuh"

namespace torus::kernel {

// The value that another lane of this warp passes to the same call. Only the lane's low five bits count.
template <class T>
TORUS_INLINE T shuffle(const T& value, int lane) {
  if constexpr (sizeof(T) == 4) {
    return __shfl_sync(all_lanes, value, lane);
  } else {
    struct Words {
      u64 word[sizeof(T) / 8];
    };
    Words words = recast<Words>(value);
    for_each<sizeof(T) / 8>([&](auto k) { words.word[k] = __shfl_sync(all_lanes, words.word[k], lane); });
    return recast<T>(words);
  }
}

}  // namespace torus::kernel
