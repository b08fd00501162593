#define _CG_LIMIT_INCLUDED_DEPENDENCIES
// A model on a torus of 100x100 nodes, written by `torus emit --style plain --backend global --sync grid`.
// A __global__ function is a kernel: thousands of threads run it at once, here one for each node. It may
// call __device__ functions. The torus is cut into tiles, and a block of threads works on each. blockIdx.x
// is the block's number, and threadIdx.x the thread's within it. Each 32 threads of a block are a warp, and
// run in step as its lanes. Local variables are a thread's own, in its registers. A __shared__ array exists
// once for each block, and a kernel's parameters point into global memory, which all threads see.
#include <cooperative_groups.h>
#include "../../kernel-headers/numerics-bits-2293baa155.hpp"
#include "../../kernel-headers/numerics-arithmetic-b354fa7098.hpp"
#include "../../kernel-headers/numerics-exact_sum-76dc2146c5.hpp"
#include "../../kernel-headers/numerics-summaries-475d040e03.hpp"

namespace math = torus::math;
using Real = float;
using Index = int;
constexpr Index WIDTH = 100, HEIGHT = 100, NODES = 10000;
constexpr int TILE_WIDTH = 32, TILE_HEIGHT = 8, THREADS = 256;  // of a block
constexpr int TILES_X = 4, TILES_Y = 13, TILES = TILES_X * TILES_Y, BLOCKS = TILES;
constexpr unsigned ALL_LANES = 0xffffffff;  // a bit for each lane that takes part in a shuffle

// Where a node lives: its place in the arrays, its block, and its thread within that block.
struct Place { Index node; int block, thread; };
__device__ Place place_of(Index x, Index y) {
  x = (x + WIDTH) % WIDTH;  // this wrap is what makes a torus
  y = (y + HEIGHT) % HEIGHT;
  Place place;
  place.node = x + WIDTH * y;
  place.block = x / TILE_WIDTH + TILES_X * (y / TILE_HEIGHT);
  place.thread = x % TILE_WIDTH + TILE_WIDTH * (y % TILE_HEIGHT);
  return place;
}

// HOW A VALUE TRAVELS: through global memory, which every thread can reach. `in_grid` has a place for
// each node.
__device__ void send(Real value, Place me, Real* in_grid) {
  in_grid[me.node] = value;
}
__device__ Real receive(Place sender, const Real* in_grid) {
  return in_grid[sender.node];
}

// HOW THE TORUS IS SUMMARISED, on every backend: each warp totals its lanes, each block its warps, and after
// the wait the blocks are totalled. __shfl_xor_sync gives lane L the value of lane L ^ d.
using Sum = math::ExactSum;  // four whole-number digits, so that the order of adding changes no bit
#if __CUDA_ARCH__ >= 800  // newer GPUs have an instruction for each; older ones take five shuffles
__device__ int warp_max(int n) { return __reduce_max_sync(ALL_LANES, n); }
__device__ int warp_add(int n) { return __reduce_add_sync(ALL_LANES, n); }
#else
__device__ int warp_max(int n) { for (int d = 16; d; d /= 2) n = max(n, __shfl_xor_sync(ALL_LANES, n, d)); return n; }
__device__ int warp_add(int n) { for (int d = 16; d; d /= 2) n += __shfl_xor_sync(ALL_LANES, n, d); return n; }
#endif
__device__ Sum warp_total(Sum total) {  // every lane gets it
  total = total.raised(warp_max(total.top));  // all lanes first move their digits to one scale
  for (int k = 0; k < 4; ++k)  // each digit in two halves, since warp_add takes 32 bits
    total.digit[k] = warp_add(total.digit[k] >> 24) * 0x1000000LL + warp_add(total.digit[k] & 0xffffff);
  return total;
}
__device__ Sum block_total(Sum total, Sum* of_warps) {  // only warp 0 gets it
  const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  total = warp_total(total);
  if (lane == 0) of_warps[warp] = total;
  __syncthreads();  // waits for the block's other threads
  return warp == 0 ? warp_total(lane < THREADS / 32 ? of_warps[lane] : Sum()) : total;
}
__device__ void send_term(bool has_node, Real term, Sum* of_warps, Sum* of_blocks) {
  const Sum total = block_total(Sum::of(has_node ? term : 0), of_warps);
  if (threadIdx.x == 0) of_blocks[blockIdx.x] = total;
}
__device__ Real receive_total(const Sum* of_blocks) {  // every warp does this for itself
  Sum total = Sum();
  for (int first = 0, lane = threadIdx.x % 32; first < TILES; first += 32)
    total = math::merged(total, first + lane < TILES ? of_blocks[first + lane] : Sum());
  return math::result_of<Real>(warp_total(total));
}

// The host starts BLOCKS blocks of THREADS threads, once for all the rounds. It has already worked out:
//   start B = 15.38 + (id % 97) / 128
//   start C = 0.459988 + (id % 101) / 128
extern "C" __global__ void __launch_bounds__(THREADS, 1)
torus_rounds(Real* all_B, const Real* all_once_1, Real* last_A, Real* last_S, Real A_in_grid[2][NODES],
    Sum sum_A_of_blocks[2][BLOCKS], unsigned* failed, int rounds) {
  const Index tile = blockIdx.x;
  const Index x = tile % TILES_X * TILE_WIDTH + threadIdx.x % TILE_WIDTH;
  const Index y = tile / TILES_X * TILE_HEIGHT + threadIdx.x / TILE_WIDTH;
  // Tiles may overhang the torus. Threads without a node still run, since shuffles and waits need them all.
  const bool has_node = x < WIDTH && y < HEIGHT;
  const Place me = place_of(x, y);
  const Place west = place_of(x - 1, y), east = place_of(x + 1, y);
  const Place north = place_of(x, y - 1), south = place_of(x, y + 1);
  __shared__ Sum sum_A_of_warps[THREADS / 32];
  Real B = all_B[me.node];
  const Real once_1 = all_once_1[me.node];  // 1/C, worked out before the rounds

  for (int turn = 0; turn < rounds; ++turn) {
    // Rounds take turns at two sets of arrays, or a quick thread would overwrite what a slow one needs.
    const int side = turn % 2;

    // COMPUTE
    // A = B^2 + 1/C
    const Real A = B * B + once_1;

    // SEND: a value is stored once, in its node's own place, wherever a reader will look for it
    if (has_node) send(A, me, A_in_grid[side]);
    send_term(has_node, A, sum_A_of_warps, sum_A_of_blocks[side]);

    // WAIT until every thread of every block has come this far
    cooperative_groups::this_grid().sync();
    __syncwarp();  // brings each warp's lanes back into step, or they would go on one by one

    // RECEIVE
    const Real east_A = receive(east, A_in_grid[side]);
    const Real west_A = receive(west, A_in_grid[side]);
    const Real north_A = receive(north, A_in_grid[side]);
    const Real south_A = receive(south, A_in_grid[side]);

    // SUMMARISE
    const Real sum_A = receive_total(sum_A_of_blocks[side]);

    // COMPUTE
    // S = A + 2*east(A) + 3*west(A) + 5*north(A) + 7*south(A) + mean(A)
    const Real S = A + 2.0f * east_A + 3.0f * west_A + 5.0f * north_A + 7.0f * south_A + sum_A / 10000.0f;
    // B = 1 + frac(S)
    const Real next_B = 1.0f + math::frac(S);
    // record mean_A = mean(A)  (worked out only when it is asked for)

    // The other fields are stored only if the host passes an array for them
    if (has_node && last_A && turn == rounds - 1) last_A[me.node] = A;
    if (has_node && last_S && turn == rounds - 1) last_S[me.node] = S;

    // The next round starts from these
    B = next_B;
  }
  if (has_node) all_B[me.node] = B;
  if (has_node && !math::is_finite(B)) *failed = 1;
}
