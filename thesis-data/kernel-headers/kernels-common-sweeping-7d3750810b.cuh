// Following the table of stages, on a GPU or on the CPU.


namespace torus::kernel {

// What a stage's phases come to together.
template <int Number>
struct Sweep {
  static constexpr int first = stages[Number].first, until = stages[Number].until,
                       resume = stages[Number].resume, last = stages[Number].last;
  static constexpr bool ends_round = stages[Number].ends_round, goes_on = ends_round && resume <= last;
  static constexpr bool leaves_state = ends_round && !goes_on;
  // A phase that gives only figures is run on node 0 alone.
  static constexpr bool needs_all_nodes = first != last || resume <= last || Phase<first>::needs_all_nodes;

  template <class Body>
  TORUS_INLINE static void for_each_phase(Body&& body) {
    for_each<until - first + 1, first>(body);
    for_each<last - resume + 1, resume>(body);
  }

  // Calls run(phase, now) for each. It returns whether `until` holds.
  template <class Run>
  TORUS_INLINE static void run_phases(Moment now, Run&& run) {
    constexpr Stage stage = stages[Number];
    bool stop = false;
    for_each<until - first + 1, first>([&](auto phase) TORUS_INLINED { stop = run(phase, now); });
    for_each<last - resume + 1, resume>([&](auto phase)
                                            TORUS_INLINED { run(phase, now.resumed(stage, stop)); });
  }

  // Whether holds(phase) does for any.
  template <class Test>
  TORUS_INLINE static bool any_phase(Test holds) {
    bool any = false;
    for_each_phase([&](auto phase) { any |= holds(phase); });
    return any;
  }

  // Calls receive(number, epoch) for the summaries whose totals it uses.
  template <class Receive>
  TORUS_INLINE static void for_each_total(const Course& course, Receive&& receive) {
    for_each<Phase<first>::first_summary>([&](auto number) {
      constexpr int k = decltype(number)::value;
      if constexpr (uses_total<k, first, until>() || uses_total<k, resume, last>())
        receive(number, epoch_of<Summarised<k>::phase>(course.turn, course.done));
    });
  }

  // Of the terms that it gives.
  TORUS_INLINE static u32 epoch_sent(const Course& course) {
    constexpr Stage stage = stages[Number];
    return epoch_of<last>(course.turn + goes_on, stage.after(course.done));
  }

 private:
  template <int K, int From, int To>
  TORUS_INLINE static constexpr bool uses_total() {
    if constexpr (From > To) {
      return false;
    } else if constexpr (K < Phase<From>::first_summary) {
      return Phase<From>::uses_total[K] || uses_total<K, From + 1, To>();
    } else {
      return uses_total<K, From + 1, To>();
    }
  }
};

// Calls body(stage) with the stage's number as a constant.
template <class Body>
TORUS_INLINE void at_stage(int stage, Body&& body) {
  for_each<config.stages>([&](auto each) {
    if constexpr (!stages[decltype(each)::value].is_absorbed)
      if (each == stage) body(each);
  });
}

// Runs that many rounds: run(stage, course, in, out) for each stage, and wait() after it.
template <class Run, class Wait>
TORUS_INLINE void sweep_rounds(const Arguments& args, Run&& run, Wait&& wait) {
  void *in = args.in, *out = args.out;
  for (Course course{}; course.turn < args.rounds;) {
    bool has_run = false;
    for_each<config.stages>([&](auto number) TORUS_INLINED {
      constexpr Stage stage = stages[decltype(number)::value];
      if (!has_run && course.stage == number)
        has_run = course.take(stage, course.turn + 1 == args.rounds,
                              [&]() TORUS_INLINED { run(number, course, in, out); });
    });
    wait();
    void* const read = in;
    in = out, out = read;
  }
}

}  // namespace torus::kernel
