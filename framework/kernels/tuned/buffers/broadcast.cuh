// Messages from `Senders` senders in a cluster to all of its blocks, with no barrier. A sender stores
// straight into each block's shared memory by st.async, and an mbarrier there counts the bytes as they land.
//
// Nobody sends twice without waiting in between, so two alternating sides are enough. And since a message
// follows its sender's earlier writes to shared memory, waiting for all messages does a barrier's work too.
#pragma once

#include "kernels/tuned/workspace.cuh"

namespace torus::kernel {

template <class T, int Senders>
class Broadcast {
 public:
  TORUS_INLINE Broadcast(Workspace& space, const ThreadId& self)
      : space_(space),
        counters_(space.take_shared<u64>(two_sides)),
        inbox_(space.take_shared<Letter>(two_sides * Senders)),
        self_(self) {
    if (self.thread < 2) start_byte_counter(counters_ + self.thread);
    cluster_sync();
  }

  // Called by a whole warp, each lane of which serves one block.
  TORUS_INLINE void send(u32 epoch, int sender, const T& value) {
    if (self_.thread == 0) expect_bytes(counters_ + epoch % 2, Senders * sizeof(Letter));
    __syncwarp();
    release_shared_to_cluster();
    if (self_.lane() >= config.groups) return;
    const auto words = recast<WordsOf<Letter>>(Letter{value});
    const ClusterAddress box =
        in_cluster_block(inbox_, self_.lane()) + (epoch % 2 * Senders + sender) * u32(sizeof(Letter));
    const ClusterAddress counter = in_cluster_block(counters_, self_.lane()) + epoch % 2 * 8;
    for_each<sizeof(Letter) / 16>(
        [&](auto k) { store_counted(box + 16 * k, words.word[2 * k], words.word[2 * k + 1], counter); });
  }

  TORUS_INLINE void wait(u32 epoch) {
    space_.retry([&] { return bytes_have_landed(counters_ + epoch % 2, epoch / 2 % 2); });
  }

  TORUS_INLINE T read(u32 epoch, int sender) const { return inbox_[epoch % 2 * Senders + sender].value; }

 private:
  struct alignas(16) Letter {
    T value;
  };
  static_assert(sizeof(Letter) == pushed_bytes(sizeof(T)));

  Workspace& space_;
  u64* counters_;
  Letter* inbox_;
  ThreadId self_;
};

}  // namespace torus::kernel
