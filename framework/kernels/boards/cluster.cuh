// A board (see shared.cuh) in the writer's shared memory, which the other blocks of its cluster read
// directly.
#pragma once

#include "kernels/boards/shared.cuh"

namespace torus::kernel {

template <class T, int Rows, int Width = team_threads>
class ClusterBoard {
 public:
  using Letter = T;

  TORUS_INLINE ClusterBoard(Workspace& space, const Worker& worker) : own_(space, worker) {}

  TORUS_INLINE void write(u32 use, int row, const T& value) { own_.write(use, row, value); }

  TORUS_INLINE Letter peek(u32 use, int row, u32 member, int thread) const {
    return *address(use, row, member, thread);
  }
  TORUS_INLINE static bool has_arrived(u32 /*use*/, const Letter& /*letter*/) { return true; }
  TORUS_INLINE static T open(const Letter& letter) { return letter; }

  TORUS_INLINE const T* address(u32 use, int row, u32 member, int thread) const {
    const char* start = in_cluster_block(reinterpret_cast<const char*>(own_.address(0, 0, thread)), member);
    return reinterpret_cast<const T*>(start) + (use % 2 * Rows + row) * Width;
  }

 private:
  SharedBoard<T, Rows, Width> own_;
};

}  // namespace torus::kernel
