// Hands out shared and global memory. Every thread asks in the same order, so the offsets are constants.


namespace torus::kernel {

class Workspace {
 public:
  TORUS_INLINE explicit Workspace(const Arguments& args) : global_(args.workspace), status_(args.status) {}

  // `count` values that only this group sees.
  template <class T>
  TORUS_INLINE T* take_shared(int count) {
    constexpr u32 of_group = config.shared_bytes / config.groups_per_block;
    const u32 group = config.groups_per_block == 1 ? 0 : threadIdx.x / group_threads;
    char* start = shared_memory() + group * of_group + shared_used_;
    shared_used_ += shared_room(count * sizeof(T));
    if (shared_used_ > of_group) status_->out_of_room = 1;
    return reinterpret_cast<T*>(start);
  }

  // `count` values that all blocks see.
  template <class T>
  TORUS_INLINE T* take_global(u64 count) {
    char* start = global_ + global_used_;
    global_used_ += global_room(count * sizeof(T));
    if (global_used_ > config.global_bytes) status_->out_of_room = 1;
    return reinterpret_cast<T*>(start);
  }

  // A workspace for that many bytes of this one. Its copies hand out the same memory, to users that take
  // turns.
  TORUS_INLINE Workspace take_part(int shared_bytes, u64 global_bytes) {
    const Workspace part = *this;
    take_shared<char>(shared_bytes);
    take_global<char>(global_bytes);
    return part;
  }

  // Calls attempt() until it succeeds for the whole warp, whose lanes so stay together for the shuffles that
  // follow. Not for ever: once one warp gives up all others do, and none waits again, so the kernel soon ends
  // and the host reports it.
  template <class Attempt>
  TORUS_INLINE void retry(Attempt&& attempt) {
#pragma unroll 1
    for (u32 polls = 1;; ++polls) {
      if (__all_sync(all_lanes, attempt()) || !config.with_waiting || gave_up_) return;
      if (polls % 1024 != 0) continue;
      volatile u32& lost = status_->lost_message;
      gave_up_ = !__all_sync(all_lanes, polls < most_polls && lost == 0);
      if (gave_up_) lost = 1;
    }
  }

  // A wait for bytes from the cluster's blocks is put off until something needs them, so that the links
  // inside the block are read while they travel.
  TORUS_INLINE void begin_wait(u64* counter, u32 phase) {
    finish_wait();
    awaited_ = counter, awaited_phase_ = phase, is_waiting_ = true;
  }
  TORUS_INLINE void finish_wait() {
    if constexpr (config.pushes_totals) {
      if (!is_waiting_) return;
      while (!__all_sync(all_lanes, bytes_have_landed(awaited_, awaited_phase_))) continue;
      acquire_shared_from_cluster();
      is_waiting_ = false;
    }
  }

 private:
  char* global_;
  Status* status_;
  u32 shared_used_ = 0;
  u64 global_used_ = 0;
  u64* awaited_ = nullptr;
  u32 awaited_phase_ = 0;
  bool gave_up_ = false, is_waiting_ = false;
};

// Waiting for one group alone. It serves `local`, and the rounds that a tile with a halo runs by itself.
struct GroupSync {
  static constexpr Crossing crossing = Crossing::global;

  TORUS_INLINE static void wait() { group_sync(); }
  TORUS_INLINE static void finish() {}
};

// Waits as the policy says, unless the waiting is left out to time the rest.
template <class Sync>
TORUS_INLINE void wait() {
  if constexpr (config.with_waiting) {
    Sync::wait();
  } else {
    asm volatile("" ::: "memory");
  }
}

}  // namespace torus::kernel
