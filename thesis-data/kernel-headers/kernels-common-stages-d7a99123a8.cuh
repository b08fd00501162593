// The order of the work where nodes live in memory. The host follows it too, if it launches each stage.


namespace torus::kernel {

// The passes that are done of each cycle around a phase, the outermost first. A cycle is a repeat that holds
// exchanges.
struct Passes {
  u32 of[3];
};

// One sweep over memory, from one buffer to the other: all the phases between two exchanges. Where a cycle or
// the round starts again, those at its beginning follow those at its end.
struct Stage {
  int first = 0, until = 0;  // phases
  int resume = 1, last = 0;  // further phases, in the next pass or round
  int cycle = -1;            // that it goes round, unless `passes` are then done
  u32 passes = 0;
  u32 begins = 0;  // a bit for each cycle that it enters
  bool ends_round = true;
  int next = 0;  // the first of the stages that may follow; the others come after it in the table
  // A stage that only applies a summary's result need not be stored: the next works it out for each value
  // that it loads.
  bool is_absorbed = false;
  int absorbs = -1;  // a stage

  TORUS_INLINE constexpr bool goes_on() const { return ends_round && resume <= last; }  // into the next round

  TORUS_INLINE constexpr Passes after(Passes done) const {
    for (int k = 0; k < 3; ++k) done.of[k] = (begins >> k & 1) != 0 ? 0 : done.of[k] + (k == cycle ? 1 : 0);
    return done;
  }
};

// How far a launch has come.
struct Course {
  int stage;
  u32 turn;  // rounds since the workspace was cleared
  Passes done;

  // Runs the stage that it stands at if that is the one to run, and moves on. A round that `leaves` is the
  // last.
  template <class Run>
  TORUS_INLINE bool take(const Stage& it, bool leaves, Run&& run) {
    if (it.cycle >= 0 ? done.of[it.cycle] + 1 >= it.passes : it.goes_on() && leaves) return ++stage, false;
    if (!it.is_absorbed) run();
    *this = {it.next, turn + (it.ends_round ? 1 : 0), it.after(done)};
    return !it.is_absorbed;
  }
};

}  // namespace torus::kernel
