// CUDA's built-in names and platform/cuda.cuh, for the host compiler. Only one thread runs at a time, and it
// gives way only inside the emulator's calls, so atomics and fences need nothing special.
#pragma once

#include "kernels/platform/emulator_calls.cuh"

#define TORUS_EMULATED
#define TORUS_KERNEL(threads, blocks_per_sm) extern "C" __attribute__((visibility("default")))
#define TORUS_HAS_WARP_REDUCE 1

extern "C" {
__attribute__((visibility("default"))) torus::kernel::EmulatorCalls* torus_emulator;
__attribute__((visibility("default"))) void* torus_use_thread_locals() {
  static thread_local char any;
  return &any;
}
}

#define __device__
#define __global__
#define __launch_bounds__(...)
#define __shared__ static thread_local  // the emulator gives each block its own copy of these
#define threadIdx (torus_emulator->thread)
#define blockIdx (torus_emulator->block)
#define gridDim (torus_emulator->blocks)

inline void __syncthreads() { torus_emulator->barrier(torus::kernel::Scope::block); }
inline void __syncwarp() { torus_emulator->meet_warp(torus::kernel::WarpOperation::wait, 0, 0); }
inline void __threadfence() {}
inline int max(int a, int b) { return a > b ? a : b; }

template <class T>
T __shfl_sync(unsigned /*lanes*/, T value, int lane) {
  unsigned long long word = 0;
  __builtin_memcpy(&word, &value, sizeof(T));
  word = torus_emulator->meet_warp(torus::kernel::WarpOperation::shuffle, word, lane % 32);
  __builtin_memcpy(&value, &word, sizeof(T));
  return value;
}
template <class T>
T __shfl_xor_sync(unsigned lanes, T value, int flipped) {
  return __shfl_sync(lanes, value, threadIdx.x ^ flipped);
}
inline bool __all_sync(unsigned /*lanes*/, bool holds) {
  return torus_emulator->meet_warp(torus::kernel::WarpOperation::add, holds, 0) == 32;
}
inline int __reduce_add_sync(unsigned /*lanes*/, int value) {
  return static_cast<int>(torus_emulator->meet_warp(torus::kernel::WarpOperation::add, value, 0));
}
inline unsigned __reduce_max_sync(unsigned /*lanes*/, unsigned value) {
  return static_cast<unsigned>(torus_emulator->meet_warp(torus::kernel::WarpOperation::maximum, value, 0));
}

// Both return the value before.
template <class T>
T atomicAdd(T* address, T value) {
  const T before = *address;
  *address += value;
  return before;
}
inline unsigned long long atomicMax(unsigned long long* address, unsigned long long value) {
  const unsigned long long before = *address;
  *address = value > before ? value : before;
  return before;
}

namespace cooperative_groups {
struct grid_group {
  void sync() const { torus_emulator->barrier(torus::kernel::Scope::grid); }
};
inline grid_group this_grid() { return {}; }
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

using ClusterAddress = char*;

inline ClusterAddress in_cluster_block(const void* pointer, int rank) {
  return torus_emulator->in_cluster_block(static_cast<const char*>(pointer), rank);
}
template <class T>
const T* pointer_in_cluster_block(const T* pointer, int rank) {
  return reinterpret_cast<const T*>(in_cluster_block(pointer, rank));
}
inline void release_shared_to_cluster() {}
inline void cluster_sync() { torus_emulator->barrier(Scope::cluster); }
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
inline void store_counted(ClusterAddress to, u64 first, u64 second, ClusterAddress counter) {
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

}  // namespace torus::kernel
