// A summary by levels: each warp totals its terms, each block its warps, and after the wait every block
// totals the blocks.
//
// For: no contention, and it shares its one wait with the exchange. Against: every block repeats the last
// level.
//
// A summary's add() takes a patch's terms, send() comes before the wait and receive() after it.
#pragma once

#include "kernels/summary/team.cuh"

namespace torus::kernel {

template <class Total>
class Summary {
 public:
  TORUS_INLINE Summary(Workspace& space, const Worker& worker)
      : space_(space),
        worker_(worker),
        of_warps_(space),
        of_blocks_(space),
        announcement_(space),
        board_(space, worker) {}

  TORUS_INLINE void add(const Seat& seat, const Real* terms) { add_terms(total_, seat, terms); }

  TORUS_INLINE void send(u32 use) {
    of_block_ = of_warps_.join(worker_, total_of_added(total_));
    total_ = {};
    if (!is_one_team && worker_.thread == 0) board_.write(use, 0, of_block_);
  }

  TORUS_INLINE double receive(u32 use) {
    if constexpr (is_one_team) return announcement_.of(worker_, of_block_);
    Total total{};
    if (worker_.warp() < reading_warps) {
      if (worker_.thread < members) total = read(use, worker_.thread);
      if constexpr (members > team_threads)
        for (u32 member = worker_.thread + team_threads; member < members; member += team_threads)
          total.merge(read(use, member));
      total = warp_total<nodes>(total);
    }
    return announcement_.of(worker_, of_blocks_.join(worker_, total));
  }

 private:
  using Board = typename Sync::template Board<Total, 1, 1>;
  static constexpr bool is_one_team = members == 1 && is_resident;
  static constexpr int reading_warps =
      members < team_threads ? (members + warp_size - 1) / warp_size : team_warps;

  TORUS_INLINE Total read(u32 use, u32 member) {
    typename Board::Letter letter;
    space_.retry([&] { return Board::has_arrived(use, letter = board_.peek(use, 0, member, 0)); });
    return Board::open(letter);
  }

  Workspace& space_;
  Worker worker_;
  Total total_{}, of_block_{};
  WarpTotals<Total, team_warps, team_threads * thread_terms> of_warps_;
  WarpTotals<Total, reading_warps, nodes> of_blocks_;
  Announcement announcement_;
  Board board_;
};

}  // namespace torus::kernel
