// Counting nodes into bins. With --summary atomic every node adds to the bins in global memory, where the
// whole GPU contends for them. Otherwise a block counts in its shared memory and adds each bin once.


namespace torus::kernel {

class Histograms {
 public:
  TORUS_INLINE Histograms(Workspace& space, const Arguments& args, const Worker& worker)
      : global_(args.bins + u64{worker.copy} * bin_count),
        shared_(space.take_shared<u32>(summary_is_global ? 0 : bin_count)),
        thread_(worker.thread) {}

  TORUS_INLINE void begin() {
    if constexpr (summary_is_global) return;
    for (int bin = thread_; bin < bin_count; bin += team_threads) shared_[bin] = 0;
    team_sync();
  }

  TORUS_INLINE void count(int bin) {
    if constexpr (summary_is_global) {
      atomicAdd(global_ + bin, u64{1});
    } else {
      atomicAdd(shared_ + bin, 1U);
    }
  }

  TORUS_INLINE void end() {
    if constexpr (summary_is_global) return;
    team_sync();
    for (int bin = thread_; bin < bin_count; bin += team_threads)
      if (shared_[bin] != 0) atomicAdd(global_ + bin, u64{shared_[bin]});
  }

 private:
  u64* global_;
  u32* shared_;
  int thread_;
};

}  // namespace torus::kernel
