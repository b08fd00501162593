// All threads of the GPU wait for each other, by cooperative groups' grid sync.
//
// For: simple, and right for any pattern of links. Against: each block counts itself in at one address in the
// L2 cache and then polls it, which takes about a microsecond; and all blocks must be on the GPU at once.
//
// atomic_counter.cuh explains what a sync must define.

#define _CG_LIMIT_INCLUDED_DEPENDENCIES  // saves a second of compiling headers that a grid sync does not use
#ifndef TORUS_EMULATED
#include <cooperative_groups.h>
#endif

namespace torus::kernel {

struct Sync {
  static constexpr Launch launch = Launch::cooperative;
  static constexpr Crossing crossing = Crossing::global;
  static constexpr int wait_ns = 1200;

  TORUS_INLINE static void wait() {
    // Else thread 0 may read all these again each time, while the whole GPU waits for it.
    __builtin_assume(threadIdx.y == 0 && threadIdx.z == 0 && blockIdx.y == 0 && blockIdx.z == 0);
    __builtin_assume(gridDim.x == config.blocks && gridDim.y == 1 && gridDim.z == 1);
    cooperative_groups::this_grid().sync();
    // The sync leaves thread 0, which polled, apart from its warp, and each shuffle would then take 50 ns.
    __syncthreads();
  }
  TORUS_INLINE static void finish() {}
};

}  // namespace torus::kernel
