// A summary by levels: each warp totals its terms, each block its warps, and after the wait every block
// totals the blocks.
//
// For: no contention, and it shares its one wait with the exchange. Against: every block repeats the last
// level.
//
// A summary's add() takes a register tile's terms, send() comes before the wait and receive() after it.


namespace torus::kernel {

template <class Total>
class Tree {
 public:
  static constexpr Totals totals = Totals::per_block;
  static constexpr bool is_pushed_in_cluster = true;  // see the last lines

  TORUS_INLINE Tree(Workspace& space, const ThreadId& self)
      : self_(self), of_warps_(space), of_blocks_(space), announcement_(space), buffer_(space, self) {}

  TORUS_INLINE void start_from(const Total& total) { total_ = total; }
  TORUS_INLINE void add(const ThreadPosition& me, const Term* terms) { add_terms(total_, me, terms); }

  TORUS_INLINE void send(u32 epoch) {
    of_block_ = of_warps_.join(self_, total_of_added(total_));
    total_ = {};
    if constexpr (!is_one_group) buffer_.write_if(self_.thread == 0, epoch, 0, of_block_);
  }

  TORUS_INLINE double receive(u32 epoch) {
    if constexpr (is_one_group) return announcement_.of(self_, of_block_);
    Total total{};
    if (self_.warp() < reading_warps) {
      Total parts[parts_per_lane];
      read(epoch, self_.thread, parts);
      // All lanes go round equally often, since they poll together.
      for (u32 done = read_at_once; done < config.groups; done += read_at_once) {
        Total more[parts_per_lane];
        read(epoch, done + self_.thread, more);
        for_each<parts_per_lane>([&](auto k) { parts[k].merge(more[k]); });
      }
      total = warp_total_of<nodes>(parts);
    }
    return announcement_.of(self_, of_blocks_.join(self_, total));
  }

 private:
  using Buffer = CrossingBuffer<Sync, Total, 1, 1>;
  static constexpr bool is_one_group = config.groups == 1 && stays_in_registers;
  static constexpr int parts_per_lane = config.groups > warp_size ? 2 : 1;
  static constexpr int warps_wanted =
      (config.groups + parts_per_lane * warp_size - 1) / (parts_per_lane * warp_size);
  static constexpr int reading_warps = warps_wanted < group_warps ? warps_wanted : group_warps;
  static constexpr u32 read_at_once = reading_warps * warp_size * parts_per_lane;

  TORUS_INLINE void read(u32 epoch, u32 first, Total (&parts)[parts_per_lane]) const {
    typename Buffer::Place places[parts_per_lane];
    bool exists[parts_per_lane];
    for_each<parts_per_lane>([&](auto k) {
      const u32 group = first + k * reading_warps * warp_size;
      places[k] = buffer_.locate(group, 0, 0);
      exists[k] = group < config.groups;
      parts[k] = {};
    });
    buffer_.template fetch<parts_per_lane>(epoch, places, exists, parts);
  }

  ThreadId self_;
  Total total_{}, of_block_{};
  WarpTotals<Total, group_warps, group_threads * thread_terms> of_warps_;
  WarpTotals<Total, reading_warps, nodes> of_blocks_;
  Announcement announcement_;
  Buffer buffer_;
};

template <class Total>
using ByLevels = Either<config.pushes_totals, TreeInCluster<Total>, Tree<Total>>;

template <class Total>
using Summary = Either<config.guesses_sums && sizeof(Total) == sizeof(math::ExactSum), GuessedSum<ByLevels>,
                       ByLevels<Total>>;

}  // namespace torus::kernel
