// The exact sum of nodes that stay in registers, by way of split_sum.cuh. Where that is in doubt, all threads
// see it alike, and sum the same terms again in full, with a wait of its own.
//
// Terms that are always in doubt, such as zeros, would so pay for both. So each miss in a row doubles the
// number of rounds that go straight to the full sum.


namespace torus::kernel {

template <template <class> class Policy>
class GuessedSum {
 public:
  TORUS_INLINE GuessedSum(Workspace& space, const ThreadId& self)
      : me_(self, self.group), quick_(space, self), full_(space, self) {}

  TORUS_INLINE void add(const ThreadPosition& /*me*/, const Term* terms) {
    for_each<cells>([&](auto cell) { terms_[cell] = terms[cell]; });
  }

  TORUS_INLINE void send(u32 /*epoch*/) {
    if (pause_ != 0) return send_in_full();
    quick_.start_from(SplitSum::of(0, 0, guess_));
    quick_.add(me_, terms_);
    quick_.send(quick_epoch_);
  }

  TORUS_INLINE void wait(u32 /*epoch*/) {
    if (pause_ != 0) return full_.wait(full_epoch_);
    quick_.wait(quick_epoch_);
  }

  TORUS_INLINE double receive(u32 /*epoch*/) {
    if (pause_ != 0) {
      --pause_;
    } else {
      const double sum = quick_.receive(quick_epoch_++);
      // The votes tell the compiler that the lanes agree. With no waiting, all results are meaningless.
      if (__builtin_expect(__all_sync(all_lanes, math::is_finite(sum)) || !config.with_waiting, true))
        return next_pause_ /= 2, sum;
      learn_from_miss(warp_maximum(SplitSum::exponent_in(sum)));
      send_in_full();
      if constexpr (config.pushes_totals) {
        full_.wait(full_epoch_);
      } else {
        Sync::wait();
      }
    }
    return full_.receive(full_epoch_++);
  }

 private:
  static constexpr u32 room_to_grow = 2, longest_pause = 255;

  TORUS_INLINE void send_in_full() {
    full_.add(me_, terms_);
    full_.send(full_epoch_);
  }

  // If no term was above the guess, they may all have shrunk. The next miss then tells their size.
  TORUS_INLINE void learn_from_miss(u32 largest) {
    guess_ = largest > guess_ ? min(largest + room_to_grow, SplitSum::highest_guess) : SplitSum::lowest_guess;
    pause_ = next_pause_;
    next_pause_ = min(2 * next_pause_ + 1, longest_pause);
  }

  ThreadPosition me_;
  Policy<SplitSum> quick_;
  Policy<math::ExactSum> full_;
  Term terms_[cells];
  u32 quick_epoch_ = 0, full_epoch_ = 0;
  u32 guess_ = SplitSum::lowest_guess, pause_ = 0, next_pause_ = 0;
};

}  // namespace torus::kernel
