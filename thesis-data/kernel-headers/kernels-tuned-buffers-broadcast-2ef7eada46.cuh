// Messages from `Senders` senders in a cluster to all of its blocks, with no barrier. A sender stores
// straight into each block's shared memory by st.async, and an mbarrier there counts the bytes as they land.
//
// Nobody sends twice without waiting in between, so two alternating sides are enough. And since a message
// follows its sender's earlier writes to shared memory, waiting for all messages does a barrier's work too.


namespace torus::kernel {

template <class T, int Senders>
class Broadcast {
 public:
  // This thread's warp sends as `sender`, if at all.
  TORUS_INLINE Broadcast(Workspace& space, const ThreadId& self, int sender)
      : space_(space),
        counters_(space.take_shared<u64>(two_sides)),
        inbox_(space.take_shared<Letter>(two_sides * Senders)),
        their_box_(pinned(in_cluster_block(inbox_ + sender, self.lane() % config.groups))),
        their_counter_(pinned(in_cluster_block(counters_, self.lane() % config.groups))),
        self_(self) {
    if (self.thread < 2) start_byte_counter(counters_ + self.thread);
    cluster_sync();
  }

  // Called by a whole warp, each lane of which serves one block.
  TORUS_INLINE void send(u32 epoch, const T& value) {
    __syncwarp();
    release_shared_to_cluster();
    const auto words = recast<WordsOf<Letter>>(Letter{value});
    for_each<sizeof(Letter) / 16>([&](auto k) {
      store_counted_if(self_.lane() < config.groups,
                       their_box_ + epoch % 2 * u32(Senders * sizeof(Letter)) + 16 * k, words.word[2 * k],
                       words.word[2 * k + 1], their_counter_ + epoch % 2 * 8);
    });
    if (self_.thread == 0) expect_bytes(counters_ + epoch % 2, Senders * sizeof(Letter));
  }

  TORUS_INLINE void begin_wait(u32 epoch) { space_.begin_wait(counters_ + epoch % 2, epoch / 2 % 2); }

  // After the wait is finished.
  TORUS_INLINE T read(u32 epoch, int sender) const { return inbox_[epoch % 2 * Senders + sender].value; }

 private:
  struct alignas(16) Letter {
    T value;
  };
  static_assert(sizeof(Letter) == pushed_bytes(sizeof(T)));

  Workspace& space_;
  u64* counters_;
  Letter* inbox_;
  ClusterAddress their_box_, their_counter_;
  ThreadId self_;
};

}  // namespace torus::kernel
