// How an emulated kernel reaches the emulator. Both sides compile this file.
#pragma once

#include "kernels/common/arguments.cuh"

namespace torus::kernel {

enum class Scope { block, cluster, grid };
enum class WarpOperation : unsigned char { wait, shuffle, add, maximum, all };

struct EmulatorCalls {
  // About the thread that is running.
  struct Number {
    u32 x, y, z;
  } thread, block, threads, blocks;
  char* shared;

  bool has_progressed;  // set by the kernel, and cleared by the emulator

  int (*barrier)(Scope scope, bool vote);  // returns how many threads of the block voted
  u64 (*meet_warp)(WarpOperation operation, u32 lanes, u64 value, int source);
  void (*yield)();
  void (*lap)(const char* file, int line);  // once for each time round a watched loop
  char* (*in_cluster_block)(const char* address, int rank);
  void (*note_link)(const void* address);  // null for a shuffle
};

}  // namespace torus::kernel
