// The few things that need PTX, the GPU's assembly language. platform/emulated.cuh stands in for this file.
#pragma once

#include "kernels/arguments.cuh"

#define TORUS_KERNEL(threads, blocks_per_sm) \
  extern "C" __global__ TORUS_CLUSTER __launch_bounds__(threads, blocks_per_sm)
#define TORUS_HAS_WARP_REDUCE (__CUDA_ARCH__ >= 800)

extern __shared__ __align__(16) char torus_shared_memory[];

namespace torus::kernel {

// A poll takes about half a microsecond, so a lost message is reported within a few seconds.
constexpr u32 most_polls = 1 << 22;

TORUS_INLINE char* shared_memory() { return torus_shared_memory; }

template <class To, class From>
TORUS_INLINE To recast(const From& from) {
  To to;
  memcpy(&to, &from, sizeof(To));
  return to;
}

// Loads that skip the SM's own L1 cache.
TORUS_INLINE u32 load_from_l2(const u32* address) {
  u32 word;
  asm volatile("ld.global.cg.u32 %0, [%1];" : "=r"(word) : "l"(address) : "memory");
  return word;
}
TORUS_INLINE u64 load_from_l2(const u64* address) {
  u64 word;
  asm volatile("ld.global.cg.u64 %0, [%1];" : "=l"(word) : "l"(address) : "memory");
  return word;
}

// Accesses that other blocks may race with. Each 64-bit word is whole, but a pair may be half old.
TORUS_INLINE u64 load_word(const u64* address) {
  u64 word;
  asm volatile("ld.relaxed.gpu.global.u64 %0, [%1];" : "=l"(word) : "l"(address) : "memory");
  return word;
}
TORUS_INLINE void store_word(u64* address, u64 word) {
  asm volatile("st.relaxed.gpu.global.u64 [%0], %1;" ::"l"(address), "l"(word) : "memory");
}
TORUS_INLINE void load_pair(const u64* address, u64& first, u64& second) {
  asm volatile("ld.relaxed.gpu.global.v2.u64 {%0, %1}, [%2];"
               : "=l"(first), "=l"(second)
               : "l"(address)
               : "memory");
}
TORUS_INLINE void store_pair(u64* address, u64 first, u64 second) {
  asm volatile("st.relaxed.gpu.global.v2.u64 [%0], {%1, %2};" ::"l"(address), "l"(first), "l"(second)
               : "memory");
}

#if __CUDA_ARCH__ >= 900
// The same place in the shared memory of another block of this cluster.
TORUS_INLINE const char* in_cluster_block(const char* address, int rank) {
  asm("mapa.u64 %0, %0, %1;" : "+l"(address) : "r"(rank));
  return address;
}

// What cooperative_groups::this_cluster().sync() does. It orders all memory, which takes a trip to L2.
TORUS_INLINE void cluster_sync() {
  asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory");
}

// The same barrier, ordering shared memory alone.
TORUS_INLINE void cluster_sync_shared() {
#if __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1208
  asm volatile(
      "fence.release.sync_restrict::shared::cta.cluster;"
      "barrier.cluster.arrive.relaxed; barrier.cluster.wait;" ::
          : "memory");
#else
  cluster_sync();
#endif
}
#endif

// The emulator changes threads at the first, and counts links with the others.
TORUS_INLINE void let_others_run() {}
TORUS_INLINE void note_shuffle(bool /*used*/) {}
TORUS_INLINE void note_read(bool /*used*/, const void* /*address*/) {}

}  // namespace torus::kernel
