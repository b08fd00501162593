// A board (see shared.cuh) in the writer's shared memory, which the other blocks of its cluster read
// directly.


namespace torus::kernel {

template <class T, int Rows, int Width = team_threads>
class ClusterBoard {
 public:
  using Place = const T*;

  TORUS_INLINE ClusterBoard(Workspace& space, const Worker& worker) : own_(space, worker) {}

  TORUS_INLINE Place locate(u32 member, int thread, int row) const {
    return pointer_in_cluster_block(own_.locate(thread, 0), member) + row * Width;
  }

  TORUS_INLINE void write_if(bool is_wanted, u32 use, int row, const T& value) {
    if (is_wanted) own_.write(use, row, value);
  }

  template <int Count>
  TORUS_INLINE void fetch(u32 use, const Place* places, const bool* is_wanted, T* values) const {
    for_each<Count>([&](auto k) {
      if (is_wanted[k]) values[k] = own_.read(use, places[k]);
    });
  }

 private:
  SharedBoard<T, Rows, Width> own_;
};

}  // namespace torus::kernel
