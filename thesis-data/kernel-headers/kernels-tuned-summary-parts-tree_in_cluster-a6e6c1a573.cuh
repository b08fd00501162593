// The summary of tree.cuh inside a cluster, where totals are pushed to all blocks instead of fetched after a
// barrier. Waiting for them is then the exchange's only wait.


namespace torus::kernel {

template <class Total>
class TreeInCluster {
 public:
  TORUS_INLINE TreeInCluster(Workspace& space, const ThreadId& self)
      : space_(space),
        self_(self),
        of_warps_(space),
        announcement_(space),
        messages_(space, self, warps_act_alone ? self.group * group_warps + self.warp() : self.group) {}

  TORUS_INLINE void start_from(const Total& total) { total_ = total; }
  TORUS_INLINE void add(const ThreadPosition& me, const Term* terms) { add_terms(total_, me, terms); }

  TORUS_INLINE void send(u32 epoch) {
    const Total of_warp = total_of_added(total_);
    total_ = {};
    if constexpr (warps_act_alone) return messages_.send(epoch, of_warp);
    const Total of_block = of_warps_.join(self_, of_warp);
    if (self_.warp() == 0) messages_.send(epoch, of_block);
  }

  // The block's own barrier, for the links inside it, passes while the messages travel.
  TORUS_INLINE void wait(u32 epoch) {
    group_sync();
    messages_.begin_wait(epoch);
  }

  TORUS_INLINE double receive(u32 epoch) {
    space_.finish_wait();
    Total total{};
    if (warps_act_alone || self_.warp() == 0) {
      Total parts[parts_per_lane];
      for_each<parts_per_lane>([&](auto k) {
        const int sender = self_.lane() + k * warp_size;
        parts[k] = sender < senders ? messages_.read(epoch, sender) : Total{};
      });
      total = warp_total_of<nodes>(parts);
    }
    return warps_act_alone ? carried_result(total) : announcement_.of(self_, total);
  }

 private:
  static constexpr bool warps_act_alone = senders_in_block(group_warps) == group_warps;
  static constexpr int senders = config.groups * senders_in_block(group_warps);
  static constexpr int parts_per_lane = (senders + warp_size - 1) / warp_size;

  Workspace& space_;
  ThreadId self_;
  Total total_{};
  WarpTotals<Total, group_warps, group_threads * thread_terms> of_warps_;
  Announcement announcement_;
  Broadcast<Total, senders> messages_;
};

}  // namespace torus::kernel
