// CUDA's built-in names and platform/cuda.cuh, for the host compiler. Only one thread runs at a time, and it
// gives way only inside the emulator's calls, so atomics and fences need nothing special.
#pragma once

#define TORUS_EMULATED

#include "kernels/platform/emulator_calls.cuh"

#define TORUS_KERNEL(threads, blocks_per_sm) extern "C" __attribute__((visibility("default")))
#define TORUS_HAS_WARP_REDUCE 1
#define TORUS_HAS_F64_MATRIX 0

extern "C" {
__attribute__((visibility("default"))) torus::kernel::EmulatorCalls* torus_emulator;
__attribute__((visibility("default"))) void* torus_use_thread_locals() {
  static thread_local char any;
  return &any;
}
}

#define __device__
#define __global__
#define __host__
#define __constant__
#define __noinline__
#define __forceinline__ inline
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __launch_bounds__(...)
#define __builtin_assume(condition) static_cast<void>(sizeof(condition))
#define __shared__ thread_local  // the emulator gives each block its own copy of these
#define threadIdx (torus_emulator->thread)
#define blockIdx (torus_emulator->block)
#define blockDim (torus_emulator->threads)
#define gridDim (torus_emulator->blocks)

constexpr int warpSize = 32;

extern "C" int printf(const char* format, ...);
extern "C" void* memcpy(void* to, const void* from, __SIZE_TYPE__ bytes) noexcept;

// Barriers and fences.
inline int __syncthreads_count(int holds) {
  return torus_emulator->barrier(torus::kernel::Scope::block, holds);
}
inline int __syncthreads_or(int holds) { return __syncthreads_count(holds) != 0; }
inline int __syncthreads_and(int holds) { return __syncthreads_count(!holds) == 0; }
inline void __syncthreads() { torus_emulator->barrier(torus::kernel::Scope::block, false); }
inline void __syncwarp(unsigned lanes = ~0U) {
  torus_emulator->meet_warp(torus::kernel::WarpOperation::wait, lanes, 0, 0);
}
inline void __threadfence_block() {}
inline void __threadfence() {}
inline void __threadfence_system() {}
inline void __nanosleep(unsigned /*nanoseconds*/) { torus_emulator->yield(); }

// Shuffles. `width` cuts the warp into parts, and a lane whose source is out of reach keeps its own value.
template <class T>
T __shfl_sync(unsigned lanes, T value, int lane, int width = warpSize) {
  static_assert(sizeof(T) <= 8, "a shuffle moves one number");
  unsigned long long word = 0;
  __builtin_memcpy(&word, &value, sizeof(T));
  const int source = (threadIdx.x & (warpSize - width)) | (lane & (width - 1));
  word = torus_emulator->meet_warp(torus::kernel::WarpOperation::shuffle, lanes, word, source);
  __builtin_memcpy(&value, &word, sizeof(T));
  return value;
}
template <class T>
T __shfl_up_sync(unsigned lanes, T value, unsigned distance, int width = warpSize) {
  const unsigned own = threadIdx.x % width;
  return __shfl_sync(lanes, value, own >= distance ? own - distance : own, width);
}
template <class T>
T __shfl_down_sync(unsigned lanes, T value, unsigned distance, int width = warpSize) {
  const unsigned own = threadIdx.x % width;
  return __shfl_sync(lanes, value, own + distance < width ? own + distance : own, width);
}
// It reaches into earlier parts, but not into later ones.
template <class T>
T __shfl_xor_sync(unsigned lanes, T value, int flipped, int width = warpSize) {
  const int own = threadIdx.x % warpSize, other = own ^ (flipped & (warpSize - 1));
  return __shfl_sync(lanes, value, other <= (own | (width - 1)) ? other : own);
}

// Votes and reductions.
inline int __reduce_add_sync(unsigned lanes, int value) {
  return static_cast<int>(torus_emulator->meet_warp(torus::kernel::WarpOperation::add, lanes, value, 0));
}
inline unsigned __reduce_max_sync(unsigned lanes, unsigned value) {
  return static_cast<unsigned>(
      torus_emulator->meet_warp(torus::kernel::WarpOperation::maximum, lanes, value, 0));
}
inline unsigned __ballot_sync(unsigned lanes, int holds) {
  return __reduce_add_sync(lanes, holds ? 1U << threadIdx.x % warpSize : 0);
}
inline int __any_sync(unsigned lanes, int holds) { return __reduce_add_sync(lanes, holds != 0) != 0; }
inline int __all_sync(unsigned lanes, int holds) {
  return torus_emulator->meet_warp(torus::kernel::WarpOperation::all, lanes, !holds, 0) == 0;
}
inline int __popc(unsigned bits) { return __builtin_popcount(bits); }
inline int __ffs(int bits) { return __builtin_ffs(bits); }

// Of a number and a NaN, both give the number.
template <class A, class B, class Common = decltype(A{} + B{})>
Common min(A a, B b) {
  return Common(b) < Common(a) || __builtin_isnan(double(a)) ? b : a;
}
template <class A, class B, class Common = decltype(A{} + B{})>
Common max(A a, B b) {
  return Common(b) > Common(a) || __builtin_isnan(double(a)) ? b : a;
}

// Atomics return the value before. They are overloads for CUDA's own types, and not templates, so that their
// arguments are converted or refused as NVRTC would.
#define TORUS_ATOMIC(name, T, after)               \
  inline T name(__typeof__(T)* address, T value) { \
    const T before = *address;                     \
    *address = (after);                            \
    return before;                                 \
  }
#define TORUS_INTEGER_ATOMIC(name, after) \
  TORUS_ATOMIC(name, int, after)          \
  TORUS_ATOMIC(name, unsigned, after) TORUS_ATOMIC(name, unsigned long long, after)

// clang-format off
TORUS_INTEGER_ATOMIC(atomicAdd, 0ULL + before + value)
TORUS_INTEGER_ATOMIC(atomicExch, value)
TORUS_INTEGER_ATOMIC(atomicMin, value < before ? value : before)
TORUS_INTEGER_ATOMIC(atomicMax, value > before ? value : before)
TORUS_INTEGER_ATOMIC(atomicAnd, before & value)
TORUS_INTEGER_ATOMIC(atomicOr, before | value)
TORUS_INTEGER_ATOMIC(atomicXor, before ^ value)
TORUS_ATOMIC(atomicAdd, float, before + value)
TORUS_ATOMIC(atomicAdd, double, before + value)
TORUS_ATOMIC(atomicSub, int, 0U + before - value)
TORUS_ATOMIC(atomicSub, unsigned, before - value)
TORUS_ATOMIC(atomicExch, float, value)
TORUS_ATOMIC(atomicMin, long long, value < before ? value : before)
TORUS_ATOMIC(atomicMax, long long, value > before ? value : before)
TORUS_ATOMIC(atomicInc, unsigned, before >= value ? 0 : before + 1)
TORUS_ATOMIC(atomicDec, unsigned, before == 0 || before > value ? value : before - 1)
// clang-format on

inline int atomicCAS(int* address, int expected, int value) {
  return *address == expected ? atomicExch(address, value) : *address;
}
inline unsigned atomicCAS(unsigned* address, unsigned expected, unsigned value) {
  return *address == expected ? atomicExch(address, value) : *address;
}
inline unsigned long long atomicCAS(unsigned long long* address, unsigned long long expected,
                                    unsigned long long value) {
  return *address == expected ? atomicExch(address, value) : *address;
}

// Loads and stores that say which cache to use.
template <class T>
T __ldcg(const T* address) {
  return *address;
}
template <class T>
T __ldg(const T* address) {
  return *address;
}
template <class T, class Value>
void __stcg(T* address, Value value) {
  *address = value;
}

// What a textbook builds the missing atomics from.
inline long long __double_as_longlong(double value) { return __builtin_bit_cast(long long, value); }
inline double __longlong_as_double(long long bits) { return __builtin_bit_cast(double, bits); }
inline int __float_as_int(float value) { return __builtin_bit_cast(int, value); }
inline float __int_as_float(int bits) { return __builtin_bit_cast(float, bits); }

namespace cooperative_groups {

struct thread_block {
  static void sync() { __syncthreads(); }
  static unsigned thread_rank() { return threadIdx.x; }
  static unsigned num_threads() { return blockDim.x; }
  static unsigned size() { return num_threads(); }
};
struct grid_group {
  static void sync() { torus_emulator->barrier(torus::kernel::Scope::grid, false); }
  static unsigned long long block_rank() { return blockIdx.x; }
  static unsigned long long num_blocks() { return gridDim.x; }
  static unsigned long long thread_rank() { return block_rank() * blockDim.x + threadIdx.x; }
  static unsigned long long num_threads() { return num_blocks() * blockDim.x; }
  static unsigned long long size() { return num_threads(); }
};

inline thread_block this_thread_block() { return {}; }
inline grid_group this_grid() { return {}; }
template <class Group>
void sync(const Group& group) {
  group.sync();
}

}  // namespace cooperative_groups

namespace torus::kernel {

constexpr u32 most_polls = 1 << 15;

inline char* shared_memory() { return torus_emulator->shared; }

template <class To, class From>
To recast(const From& from) {
  return __builtin_bit_cast(To, from);
}

template <class Number>
Number pinned(Number value) {
  return value;
}

template <class Word>
Word load_from_l2(const Word* address) {
  return *address;
}

inline void end_thread() {}
inline void prefetch_to_l2(const void* /*address*/) {}

template <class Word>
void load_word_if(bool condition, const Word* address, Word& word) {
  if (condition) word = *address;
}
template <class Word>
void store_word_if(bool condition, Word* address, Word word) {
  if (condition) *address = word;
}
inline void load_pair_if(bool condition, const u64* address, u64& first, u64& second) {
  if (condition) first = address[0], second = address[1];
}
// Lets readers find a pair half written, as they may on a GPU.
inline void store_pair_if(bool condition, u64* address, u64 first, u64 second) {
  if (!condition) return;
  address[0] = first;
  torus_emulator->yield();
  address[1] = second;
}

template <class T>
T* pinned_in_shared(T* pointer) {
  return pointer;
}

template <class T>
T* pinned_in_global(T* pointer) {
  return pointer;
}

using ClusterAddress = char*;

inline ClusterAddress in_cluster_block(const void* pointer, int rank) {
  return torus_emulator->in_cluster_block(static_cast<const char*>(pointer), rank);
}
template <class T>
const T* pointer_in_cluster_block(const T* pointer, int rank) {
  return reinterpret_cast<const T*>(in_cluster_block(pointer, rank));
}
inline void fence_cluster() {}
inline void release_shared_to_cluster() {}
inline void acquire_shared_from_cluster() {}
inline void cluster_sync() { torus_emulator->barrier(Scope::cluster, false); }
inline void cluster_sync_shared() { cluster_sync(); }

struct ByteCounter {
  int missing;
  bool is_expecting, phase;

  void count(int bytes) {
    if ((missing -= bytes) == 0 && is_expecting) is_expecting = false, phase = !phase;
  }
  static ByteCounter& at(void* address) { return *static_cast<ByteCounter*>(address); }
};
inline void start_byte_counter(u64* counter) { ByteCounter::at(counter) = {}; }
inline void expect_bytes(u64* counter, int bytes) {
  ByteCounter::at(counter).is_expecting = true;
  ByteCounter::at(counter).count(-bytes);
}
inline void store_counted_if(bool condition, ClusterAddress to, u64 first, u64 second,
                             ClusterAddress counter) {
  if (!condition) return;
  store_pair_if(true, reinterpret_cast<u64*>(to), first, second);
  ByteCounter::at(counter).count(16);
}
inline bool bytes_have_landed(u64* counter, u32 phase) { return ByteCounter::at(counter).phase != phase; }

inline void note_shuffle(bool used) {
  if (used) torus_emulator->note_link(nullptr);
}
inline void note_read(bool used, const void* address) {
  if (used) torus_emulator->note_link(address);
}
// A place in global memory is a number. Any address outside shared memory counts the same.
inline void note_read(bool used, unsigned /*place*/) { note_read(used, torus_emulator); }
// Tells a long launch from an endless one. A kernel calls it for each round or tile that it completes.
inline void note_progress() { torus_emulator->has_progressed = true; }

constexpr bool note_lap(const char* file, int line) {
  if (!__builtin_is_constant_evaluated()) torus_emulator->lap(file, line);
  return true;
}

}  // namespace torus::kernel

// Any loop of a user's may wait for another thread, or never end, so each lap is reported to the emulator.
// The compilers' own instrumentation would miss an empty loop, and could not name its line.
#ifdef TORUS_WATCH_LOOPS
#define TORUS_LAP ::torus::kernel::note_lap(__FILE__, __LINE__)
// clang-format off
#define while(...) while (TORUS_LAP && (__VA_ARGS__))
#define for(...) for (__VA_ARGS__) if (!TORUS_LAP) {} else
#define goto if (!TORUS_LAP) {} else goto
// clang-format on
#endif
