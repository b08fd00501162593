// A sync to start your own from: a barrier on one atomic counter, which is what a grid sync does inside.
// Copy it anywhere, change it, and check it on a torus of several blocks (`torus map` counts them). With one
// block, even a barrier that waits for nobody passes.
//
//   torus verify thesis --backend shared --sync atomic_counter.cuh --emulate
//   torus bench thesis --backend shared --sync grid,atomic_counter.cuh
#pragma once

#include "kernels/tuned/workspace.cuh"

namespace torus::kernel {

// How many times blocks have arrived. It only ever grows, so nobody has to reset it. State belongs in such
// variables, since wait() is static; `__device__ u64 flags[config.blocks];` would give each block its own.
__device__ u64 arrivals = 0;

struct Sync {
  // torus reads these three lines to lay out the kernel; kernels/common/traits.cuh lists the choices.
  static constexpr Launch launch = Launch::cooperative;   // or a block could wait for one that never starts
  static constexpr Crossing crossing = Crossing::global;  // values cross between blocks in global memory
  static constexpr int wait_ns = 1200;                    // roughly; it only ranks layouts

  // Every thread calls this between sending and receiving. Afterwards it must see all that the others sent.
  TORUS_INLINE static void wait() {
    __syncthreads();  // the whole block has sent, so one thread can speak for it
    if (threadIdx.x == 0) {
      __threadfence();  // the block's values become visible before its arrival does
      const u64 ticket = atomicAdd(&arrivals, u64{1});
      const u64 all_here = (ticket / config.blocks + 1) * config.blocks;
      const volatile u64& count = arrivals;  // or a GPU reads it once, and spins for ever
      while (count < all_here) {
      }
      __threadfence();  // and no later read is served from before the others' arrival
    }
    __syncthreads();
  }

  // Every thread calls this once, after the last round.
  TORUS_INLINE static void finish() {}
};

}  // namespace torus::kernel
