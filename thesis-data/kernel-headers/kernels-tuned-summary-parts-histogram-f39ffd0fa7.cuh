// Counting nodes into bins. With --summary atomic every node adds to the bins in global memory, where the
// whole GPU contends for them. Otherwise a block counts in its shared memory and adds each bin once.


namespace torus::kernel {

class Histograms {
 public:
  TORUS_INLINE Histograms(Workspace& space, const Arguments& args, const ThreadId& self)
      : global_(args.bins + u64{self.copy} * config.bin_count),
        shared_(space.take_shared<u32>(config.summary_is_atomic ? 0 : config.bin_count)),
        thread_(self.thread) {}

  TORUS_INLINE void begin() {
    if constexpr (config.summary_is_atomic) return;
    for (int bin = thread_; bin < config.bin_count; bin += group_threads) shared_[bin] = 0;
    group_sync();
  }

  TORUS_INLINE void count(int bin) {
    if constexpr (config.summary_is_atomic) {
      atomicAdd(global_ + bin, u64{1});
    } else {
      atomicAdd(shared_ + bin, 1U);
    }
  }

  TORUS_INLINE void end() {
    if constexpr (config.summary_is_atomic) return;
    group_sync();
    for (int bin = thread_; bin < config.bin_count; bin += group_threads)
      if (shared_[bin] != 0) atomicAdd(global_ + bin, u64{shared_[bin]});
  }

 private:
  u64* global_;
  u32* shared_;
  int thread_;
};

}  // namespace torus::kernel
