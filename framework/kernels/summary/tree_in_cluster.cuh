// The summary of tree.cuh inside a cluster, where totals are pushed to all blocks instead of fetched after a
// barrier. Waiting for them is then the exchange's only wait.
#pragma once

#include "kernels/boards/broadcast.cuh"
#include "kernels/summary/team.cuh"

namespace torus::kernel {

template <class Total>
class Summary {
 public:
  TORUS_INLINE Summary(Workspace& space, const Worker& worker)
      : worker_(worker), of_warps_(space), announcement_(space), messages_(space, worker) {}

  TORUS_INLINE void add(const Seat& seat, const Real* terms) { add_terms(total_, seat, terms); }

  TORUS_INLINE void send(u32 use) {
    const Total of_warp = total_of_added(total_);
    total_ = {};
    if constexpr (warps_act_alone)
      return messages_.send(use, worker_.member * team_warps + worker_.warp(), of_warp);
    const Total of_block = of_warps_.join(worker_, of_warp);
    if (worker_.warp() == 0) messages_.send(use, worker_.member, of_block);
  }

  // The block's own barrier, for the links inside it, passes while the messages travel.
  TORUS_INLINE void wait(u32 use) {
    team_sync();
    messages_.wait(use);
  }

  TORUS_INLINE double receive(u32 use) {
    Total total{};
    if (warps_act_alone || worker_.warp() == 0) {
      Total parts[parts_per_lane];
      for_each<parts_per_lane>([&](auto k) {
        const int sender = worker_.lane() + k * warp_size;
        parts[k] = sender < senders ? messages_.read(use, sender) : Total{};
      });
      total = warp_total_of<nodes>(parts);
    }
    return warps_act_alone ? total.template result<Real>() : announcement_.of(worker_, total);
  }

 private:
  // A few warps are quicker each sending and totalling for itself than meeting twice.
  static constexpr bool warps_act_alone = team_warps <= 8;
  static constexpr int senders = members * (warps_act_alone ? team_warps : 1);
  static constexpr int parts_per_lane = (senders + warp_size - 1) / warp_size;

  Worker worker_;
  Total total_{};
  WarpTotals<Total, team_warps, team_threads * thread_terms> of_warps_;
  Announcement announcement_;
  Broadcast<Total, senders> messages_;
};

}  // namespace torus::kernel
