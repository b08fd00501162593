// A summary by levels: each warp totals its terms, each block its warps, and after the wait every block
// totals the blocks.
//
// For: no contention, and it shares its one wait with the exchange. Against: every block repeats the last
// level.
//
// A summary's add() takes a patch's terms, send() comes before the wait and receive() after it.


namespace torus::kernel {

template <class Total>
class Summary {
 public:
  TORUS_INLINE Summary(Workspace& space, const Worker& worker)
      : worker_(worker), of_warps_(space), of_blocks_(space), announcement_(space), board_(space, worker) {}

  TORUS_INLINE void add(const Seat& seat, const Real* terms) { add_terms(total_, seat, terms); }

  TORUS_INLINE void send(u32 use) {
    of_block_ = of_warps_.join(worker_, total_of_added(total_));
    total_ = {};
    if constexpr (!is_one_team) board_.write_if(worker_.thread == 0, use, 0, of_block_);
  }

  TORUS_INLINE double receive(u32 use) {
    if constexpr (is_one_team) return announcement_.of(worker_, of_block_);
    Total total{};
    if (worker_.warp() < reading_warps) {
      Total parts[parts_per_lane];
      read(use, worker_.thread, parts);
      // All lanes go round equally often, since they poll together.
      for (u32 done = read_at_once; done < members; done += read_at_once) {
        Total more[parts_per_lane];
        read(use, done + worker_.thread, more);
        for_each<parts_per_lane>([&](auto k) { parts[k].merge(more[k]); });
      }
      total = warp_total_of<nodes>(parts);
    }
    return announcement_.of(worker_, of_blocks_.join(worker_, total));
  }

 private:
  using Board = typename Sync::template Board<Total, 1, 1>;
  static constexpr bool is_one_team = members == 1 && is_resident;
  static constexpr int parts_per_lane = members > warp_size ? 2 : 1;
  static constexpr int warps_wanted =
      (members + parts_per_lane * warp_size - 1) / (parts_per_lane * warp_size);
  static constexpr int reading_warps = warps_wanted < team_warps ? warps_wanted : team_warps;
  static constexpr u32 read_at_once = reading_warps * warp_size * parts_per_lane;

  TORUS_INLINE void read(u32 use, u32 first, Total (&parts)[parts_per_lane]) const {
    typename Board::Place places[parts_per_lane];
    bool exists[parts_per_lane];
    for_each<parts_per_lane>([&](auto k) {
      const u32 member = first + k * reading_warps * warp_size;
      places[k] = board_.locate(member, 0, 0);
      exists[k] = member < members;
      parts[k] = {};
    });
    board_.template fetch<parts_per_lane>(use, places, exists, parts);
  }

  Worker worker_;
  Total total_{}, of_block_{};
  WarpTotals<Total, team_warps, team_threads * thread_terms> of_warps_;
  WarpTotals<Total, reading_warps, nodes> of_blocks_;
  Announcement announcement_;
  Board board_;
};

}  // namespace torus::kernel
