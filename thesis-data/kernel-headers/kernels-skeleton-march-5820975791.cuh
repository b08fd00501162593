// A halo on a large torus, by a tile one row high that marches along the last axis. (In 3-D a row is a
// plane.) Each step loads a row and hands it through all `halo` rounds, as on an assembly line: a round
// finishes the row behind the one that it was given, whose neighbours are then all in its window.
//
// For: there is a rim only at the tile's sides, so far less is worked out twice than in passes.cuh.
// Against: every round needs registers of its own, and the line takes some rows to fill.


namespace torus::kernel {

constexpr Coord row_count = extent.z > 1 ? extent.z : extent.y;
// The rows are cut into legs, and each has a team for each tile of a row.
constexpr u32 tiles_in_row = volume(tiles) / row_count, legs = members / tiles_in_row;

class March {
 public:
  TORUS_INLINE March(const Arguments& args, const Worker& worker, Workspace& space)
      : args_(args),
        seat_(worker, worker.member % tiles_in_row),
        first_(i64{row_count} * (worker.member / tiles_in_row) / legs),
        end_(i64{row_count} * (worker.member / tiles_in_row + 1) / legs),
        exchange_(space, seat_),
        fixed_(space, seat_) {}

  template <bool AllRounds>
  TORUS_INLINE void run(const void* in, void* out, u32 turn, u32 count) {
    const Moment start = Moment::of(args_, seat_.copy, turn);
    const int lag = (AllRounds ? halo : count) * round_lag;
    Moment now = start;
    Patch next = load(in, first_ - lag);
    // Unrolled, most of the windows' sliding only renames registers.
    for (Coord row = first_ - lag; row < end_ + lag;) {
      for_each<AllRounds ? 2 : 1>([&](auto) {
        Patch held = next;
        next = load(in, row + 1);
        if constexpr (extent.z == 1) prefetch(in, row + rows_ahead);
        fixed_.add(held);
        now = start;
        for_each<halo>([&](auto round) {
          if (AllRounds || round < count) run_round(round, row, held, now);
        });
        if (is_mine(row - lag)) held.store_state(args_, out, seat_in(row - lag));
        nonfinite_ |= held.nonfinite;
        ++row;
      });
    }
    if (nonfinite_) args_.status->nonfinite = 1;
    if (first_ == 0) report_stop(args_, seat_, now);
  }

 private:
  static constexpr int rows_ahead = 2;  // that are on their way from memory

  TORUS_INLINE bool is_mine(Coord row) const { return row >= first_ && row < end_; }

  TORUS_INLINE Seat seat_in(Coord row) const {
    Seat seat = seat_;
    (extent.z > 1 ? seat.corner.z : seat.corner.y) = wrap(row, row_count, 2 * halo * round_lag + rows_ahead);
    return seat;
  }

  TORUS_INLINE Patch load(const void* in, Coord row) const {
    Patch loaded;
    load_fields<fixed_buffers>(args_.fixed, seat_in(row), loaded.fixed);
    load_fields<Phase<0>::inputs>(in, seat_in(row), loaded.value);
    return loaded;
  }

  // Few warps fit an SM, so without this too few loads would be under way. A plane is large enough as it is.
  TORUS_INLINE void prefetch(const void* in, Coord row) const {
    const Index index = index_of(seat_in(row).node(0));
    for_each<fixed_buffers>(
        [&](auto k) { prefetch_to_l2(static_cast<const Real*>(args_.fixed) + k * stride + index); });
    for_each<Phase<0>::inputs>(
        [&](auto k) { prefetch_to_l2(static_cast<const Real*>(in) + k * stride + index); });
  }

  template <int Round>
  TORUS_INLINE void run_round(Constant<Round>, Coord loaded_row, Patch& held, Moment& now) {
    int lag = Round * round_lag;
    const auto compute = [&](auto phase, const Real* ghosts) {
      const Coord row = loaded_row - lag;
      fixed_.recall(lag, held);
      held.compute<decltype(phase)::value>(seat_in(row), now, ghosts, nullptr, [&](const Node&, bool owned) {
        return Checks{held.nonfinite, owned && is_mine(row)};
      });
    };
    compute(Constant<0>{}, nullptr);
    for_each<exchanges, 1>([&](auto phase) {
      constexpr int number = decltype(phase)::value, reach = Stencil<number>::row_reach;
      windows_[Round][number - 1].template slide<reach, Phase<number>::inputs>(held);
      lag += reach;
      Real ghosts[room_for(Stencil<number>::ghost_count)];
      exchange_.before(phase, use_, held, ghosts, nullptr);
      compute(phase, ghosts);
    });
    now = now.next(held.stop);
    ++use_;
  }

  const Arguments& args_;
  Seat seat_;
  Coord first_, end_;  // the rows of this team's leg
  Exchanges<TeamSync> exchange_;
  FixedRows<halo * round_lag + 1> fixed_;
  Window windows_[halo][exchanges];
  u32 use_ = 0;
  bool nonfinite_ = false;
};

TORUS_INLINE void pass(const Arguments& args, const Worker& worker, const void* in, void* out, u32 turn,
                       u32 count) {
  Workspace space(args);
  March march(args, worker, space);
  // Asking each round whether it is wanted would keep the compiler from overlapping them.
  if (count == halo) return march.run<true>(in, out, turn, count);
  march.run<false>(in, out, turn, count);
}

}  // namespace torus::kernel
