// Temporal blocking on a large torus, by a tile one row high that streams along the last axis. (In 3-D a row
// is a plane.) Each step loads a row and hands it through all `depth` rounds, as on an assembly line: a round
// finishes the row behind the one that it was given, whose neighbours are then all in its window.
//
// For: there is a halo only at the tile's sides, so far less is worked out twice than in temporal.cuh.
// Against: every round needs registers of its own, and the line takes some rows to fill.


namespace torus::kernel {

constexpr Coord row_count = extent.z > 1 ? extent.z : extent.y;
// The rows are cut into sections, and each has a group for each tile of a row.
constexpr u32 tiles_in_row = volume(tiles) / (extent.z > 1 ? tiles.z : tiles.y),
              sections = config.groups / tiles_in_row;

class Stream {
 public:
  TORUS_INLINE Stream(const Arguments& args, const ThreadId& self, Workspace& space)
      : args_(args),
        me_(self, self.group % tiles_in_row),
        first_(i64{row_count} * (self.group / tiles_in_row) / sections),
        end_(i64{row_count} * (self.group / tiles_in_row + 1) / sections),
        exchange_(space, me_),
        fixed_(space, me_) {}

  template <bool AllRounds>
  TORUS_INLINE void run(const void* in, void* out, u32 turn, u32 count) {
    const Moment start = Moment::of(args_, me_.copy, turn);
    const int lag = (AllRounds ? config.depth : count) * config.round_lag;
    Moment now = start;
    RegisterTile next = load(in, first_ - lag);
    // Unrolled, most of the windows' sliding only renames registers. With for_each in place of these two
    // loops the code is the same, but takes eight times as long to compile.
    for (Coord row = first_ - lag; row < end_ + lag;) {
#pragma unroll
      for (int step = 0; step < (AllRounds ? 2 : 1); ++step, ++row) {
        RegisterTile held = next;
        next = load(in, row + 1);
        if constexpr (extent.z == 1) prefetch(in, row + rows_ahead);
        fixed_.add(held);
        now = start;
#pragma unroll
        for (u32 round = 0; round < config.depth; ++round)
          if (AllRounds || round < count) run_round(int(round), row, held, now);
        if (is_mine(row - lag)) held.store_state(args_, out, me_in(row - lag));
        nonfinite_ |= held.nonfinite;
      }
    }
    if (nonfinite_) args_.status->nonfinite = 1;
    if (first_ == 0) report_stop(args_, me_, now);
  }

 private:
  static constexpr int rows_ahead = 2;  // that are on their way from memory

  TORUS_INLINE bool is_mine(Coord row) const { return row >= first_ && row < end_; }

  TORUS_INLINE ThreadPosition me_in(Coord row) const {
    ThreadPosition me = me_;
    (extent.z > 1 ? me.corner.z : me.corner.y) =
        wrap(row, row_count, 2 * config.depth * config.round_lag + rows_ahead + 2);
    return me;
  }

  TORUS_INLINE RegisterTile load(const void* in, Coord row) const {
    RegisterTile loaded;
    loaded.load<0>(args_, in, me_in(row));
    return loaded;
  }

  // Few warps fit an SM, so without this too few loads would be under way. A plane is large enough as it is.
  TORUS_INLINE void prefetch(const void* in, Coord row) const {
    prefetch_fields<Phase<0>::Fixed>(args_.fixed, me_in(row));
    prefetch_fields<Phase<0>::In>(in, me_in(row));
  }

  TORUS_INLINE void run_round(int round, Coord loaded_row, RegisterTile& held, Moment& now) {
    int lag = round * config.round_lag;
    const auto compute = [&](auto phase, const Slot* ghosts) {
      const Coord row = loaded_row - lag;
      fixed_.recall(lag, held);
      held.compute<decltype(phase)::value>(me_in(row), now, ghosts, nullptr, [&](const Node&, bool owned) {
        return Effects{held.nonfinite, owned && is_mine(row)};
      });
    };
    compute(Constant<0>{}, nullptr);
    for_each<config.last_phase, 1>([&](auto phase) {
      constexpr int number = decltype(phase)::value, reach = Stencil<number>::row_reach;
      windows_[round][number - 1].template slide<reach, Phase<number>::inputs>(held);
      lag += reach;
      Slot ghosts[room_for(Stencil<number>::all_ghosts)];
      exchange_.before(phase, epoch_, held, ghosts, nullptr);
      compute(phase, ghosts);
    });
    now = now.next(held.stop);
    ++epoch_;
  }

  const Arguments& args_;
  ThreadPosition me_;
  Coord first_, end_;  // the rows of this group's section
  Exchanges<GroupSync> exchange_;
  FixedRows<config.depth * config.round_lag + 1> fixed_;
  Window windows_[config.depth][config.last_phase];
  u32 epoch_ = 0;
  bool nonfinite_ = false;
};

TORUS_INLINE void pass(const Arguments& args, const ThreadId& self, const void* in, void* out, u32 turn,
                       u32 count) {
  Workspace space(args);
  Stream stream(args, self, space);
  // Asking each round whether it is wanted would keep the compiler from overlapping them.
  if (count == config.depth) return stream.run<true>(in, out, turn, count);
  stream.run<false>(in, out, turn, count);
}

}  // namespace torus::kernel
