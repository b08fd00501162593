// What CUDA's built-ins give, as a kernel for two blocks of 64 threads. A GPU and the emulator must both
// leave the number of checks in out[0], and 0 in out[1], where a check that fails writes its line.
#include <cooperative_groups.h>

namespace cg = cooperative_groups;

#define EXPECT(condition) (atomicAdd(out, 1), (condition) ? 0 : atomicMax(out + 1, __LINE__))

constexpr unsigned whole_warp = 0xffffffff;

__device__ __forceinline__ void check_indices(int* out) {
  __builtin_assume(threadIdx.y == 0);
  EXPECT(blockDim.x == 64 && blockDim.y == 1 && blockDim.z == 1 && warpSize == 32);
  EXPECT(gridDim.x == 2 && gridDim.y == 1 && gridDim.z == 1);
  EXPECT(threadIdx.y + threadIdx.z + blockIdx.y + blockIdx.z == 0);
  const cg::thread_block block = cg::this_thread_block();
  const cg::grid_group grid = cg::this_grid();
  EXPECT(block.thread_rank() == threadIdx.x && block.size() == 64);
  EXPECT(grid.thread_rank() == 64 * blockIdx.x + threadIdx.x && grid.size() == 128);
}

__device__ void check_warps(int* out) {
  const int lane = static_cast<int>(threadIdx.x) % warpSize;
  EXPECT(__shfl_sync(whole_warp, lane, 35) == 3);
  EXPECT(__shfl_sync(whole_warp, lane, 11, 8) == lane / 8 * 8 + 3);
  EXPECT(__shfl_down_sync(whole_warp, 0.5 * lane, 4) == 0.5 * (lane < 28 ? lane + 4 : lane));
  EXPECT(__shfl_down_sync(whole_warp, lane, 3, 8) == (lane % 8 < 5 ? lane + 3 : lane));
  EXPECT(__shfl_up_sync(whole_warp, lane, 3, 16) == (lane % 16 >= 3 ? lane - 3 : lane));
  EXPECT(__shfl_xor_sync(whole_warp, lane, 5) == (lane ^ 5));
  EXPECT(__shfl_xor_sync(whole_warp, lane, 8, 8) == (lane & ~8));
  EXPECT(__any_sync(whole_warp, lane == 31) && !__any_sync(whole_warp, 0));
  EXPECT(__all_sync(whole_warp, 2) && !__all_sync(whole_warp, lane));

  const unsigned odd = __ballot_sync(whole_warp, lane % 2);
  EXPECT(odd == 0xaaaaaaaa && __popc(odd) == 16 && __ffs(odd) == 2);
  if (lane % 2 != 0) {
    EXPECT(__shfl_xor_sync(odd, lane, 2) == (lane ^ 2));
  } else {
    EXPECT(__ballot_sync(~odd, lane < 4) == 5);
  }
  __syncwarp();
}

__device__ void check_barriers(int* out) {
  EXPECT(__syncthreads_count(threadIdx.x < 5 + blockIdx.x ? 7 : 0) == 5 + blockIdx.x);
  EXPECT(__syncthreads_and(1) && !__syncthreads_and(threadIdx.x != 40));
  EXPECT(__syncthreads_or(threadIdx.x == 40) && !__syncthreads_or(0));
  static __shared__ unsigned of_block;
  if (threadIdx.x == 63) of_block = blockIdx.x;
  __threadfence_block();
  cg::this_thread_block().sync();
  EXPECT(of_block == blockIdx.x);
}

__device__ int whole = -3, lowest = 5;
__device__ unsigned counter, ring, bits;
__device__ unsigned long long wide = 1ULL << 40;
__device__ float single;
__device__ double total = 0.5;

__device__ void check_atomics(int* out) {
  atomicSub(&whole, 1);
  atomicMin(&lowest, -static_cast<int>(threadIdx.x));
  atomicAdd(&counter, 1);
  atomicInc(&ring, 9);
  atomicOr(&bits, 1U << threadIdx.x % 8);
  atomicAdd(&wide, 2);
  atomicAdd(&single, 1);
  atomicAdd(&total, 0.25F);
  __threadfence();
  cg::this_grid().sync();
  EXPECT(__ldcg(&whole) == -131 && __ldcg(&lowest) == -63 && counter == 128 && ring == 8 && bits == 255);
  EXPECT(wide == (1ULL << 40) + 256 && single == 128 && total == 32.5);

  __shared__ unsigned own[64];
  unsigned* mine = own + threadIdx.x;
  *mine = 0;
  EXPECT(atomicDec(mine, 6) == 0 && atomicAnd(mine, 3) == 6 && atomicXor(mine, 7) == 2 && *mine == 5);
  EXPECT(atomicCAS(mine, 4, 9) == 5 && atomicCAS(mine, 5, 8) == 5 && atomicExch(mine, 1) == 8);
  EXPECT(atomicMax(mine, -1) == 1 && *mine == 0xffffffff);
}

__device__ int stored[128];
__device__ int constant = 7;

extern "C" __global__ void built_ins(int* out) {
  check_indices(out);
  check_warps(out);
  check_barriers(out);
  check_atomics(out);
  int* mine = stored + cg::this_grid().thread_rank();
  __stcg(mine, __ldg(&constant));
  EXPECT(__ldcg(mine) == 7);
  EXPECT(min(-1, 2) == -1 && max(-1, 2U) == 0xffffffff && min(0.5F, 0.25) == 0.25);
  EXPECT(max(__longlong_as_double(-1), 1.0) == 1 && min(2.0F, __int_as_float(-1)) == 2);
}
