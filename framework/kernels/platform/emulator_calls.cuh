// How an emulated kernel reaches the emulator. Both sides compile this file.
#pragma once

#include "kernels/arguments.cuh"

namespace torus::kernel {

enum class Scope { block, cluster, grid };
enum class WarpOperation { wait, shuffle, add, maximum };

struct EmulatorCalls {
  // About the thread that is running.
  struct Number {
    u32 x;
  } thread, block, blocks;
  char* shared;

  void (*barrier)(Scope scope);
  u64 (*meet_warp)(WarpOperation operation, u64 value, int lane);
  void (*yield)();
  char* (*in_cluster_block)(const char* address, int rank);
  void (*note_link)(const void* address);  // null for a shuffle
};

}  // namespace torus::kernel
