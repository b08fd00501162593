// A board is memory where each thread pins up values for others: `Rows` values for each of `Width` threads.
// Every exchange is one `use` of it. Uses alternate between two sides, so that a quick thread can write the
// next values while a slow one still reads the last, and one wait per exchange is enough.
//
// This board is in shared memory, which is on the chip and which only the threads of one block can see.


namespace torus::kernel {

template <class T, int Rows, int Width = team_threads>
class SharedBoard {
 public:
  TORUS_INLINE SharedBoard(Workspace& space, const Worker& worker)
      : values_(space.take_shared<T>(2 * Rows * Width)), mine_(values_ + worker.thread) {}

  // Threads lie side by side, so that a warp touches each of the 32 memory banks once.
  TORUS_INLINE T* locate(int thread, int row) const { return values_ + pinned(thread) + row * Width; }

  TORUS_INLINE void write(u32 use, int row, const T& value) { mine_[(use % 2 * Rows + row) * Width] = value; }
  TORUS_INLINE static T read(u32 use, const T* place) { return place[use % 2 * Rows * Width]; }

 private:
  T *values_, *mine_;
};

}  // namespace torus::kernel
