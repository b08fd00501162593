// The kernel for nodes that live in global memory: between two waits, each block takes its tiles in turn.
// It serves tori too large for the registers, a launch per exchange, start values and previews.


namespace torus::kernel {

struct Effects : Checks {
  const Arguments& args;
  Real* out;
  Histograms& histograms;
  math::FieldSurvey* surveys;
  Node node;

  TORUS_INLINE void save(int buffer, Real value) {
    if (owned) static_cast<Real*>(args.saves)[buffer * stride + index_of(node)] = value;
  }
  TORUS_INLINE void survey(int number, Real value) {
    if (owned) surveys[number].add(value, index_of(node));
  }
  TORUS_INLINE void figure(int number, double value) {
    if (owned && (node.at.x | node.at.y | node.at.z) == 0)
      args.figures[u64{node.copy} * figure_count + number] = value;
  }
  TORUS_INLINE void bin(int /*histogram*/, int first, Real number) {
    if (owned && number >= 0) histograms.count(first + int(number));
  }
#ifdef TORUS_SCATTERS
  TORUS_INLINE void share(int sum, Vec offset, Real value) {
    if (owned && with_transport) send_share(out, sum, node, offset, value);
  }
#endif
};

// Loads a tile for phase P, and passes values between its threads by the chosen transport.
template <int P>
TORUS_INLINE void fetch(const Arguments& args, Real* in, Workspace space, const Seat& seat, u32 use,
                        Patch& held, Real* ghosts) {
  using Far = FarByBuffer<Stencil<P>, Real>;
  load_fields<fixed_buffers>(args.fixed, seat, held.fixed);
  load_fields<Phase<P>::inputs>(in, seat, held.value);
#ifdef TORUS_SCATTERS
  for_each<Phase<P>::scattered>([&](auto sum) {
    for_each<cells>([&](auto cell) {
      held.scattered[sum][cell] = seat.owns(cell) ? take_shares(in, sum, seat.node(cell)) : 0;
    });
  });
#endif
  fill_with_own<Stencil<P>>(held.value, ghosts);
  if constexpr (with_transport) {
    Transport<Stencil<P>, Real, Far> transport(space, seat, Far(in, seat));
    transport.send(use, held.value);
    if constexpr (Stencil<P>::shared_row_count > 0) team_sync();
    transport.receive(use, held.value, ghosts);
  }
}

template <int Stage>
TORUS_INLINE void sweep(const Arguments& args, Real* in, Real* out, u32 turn, const Worker& worker) {
  constexpr bool goes_on = Stage > exchanges;  // into the next round
  constexpr int first = goes_on ? exchanges : Stage, last = goes_on ? 0 : Stage;
  // A phase that gives only figures is run on the tile that holds node 0.
  constexpr bool needs_all_nodes = goes_on || Phase<first>::needs_all_nodes;
  constexpr bool has_bins = Phase<first>::histograms + Phase<last>::histograms > 0;
  if (!needs_all_nodes && worker.member != 0) return;

  Workspace space(args);
  Summaries summaries(space, worker);
  Histograms histograms(space, args, worker);

  double totals[room_for(summary_count)];
  for_each<Phase<first>::first_summary>([&](auto number) {
    totals[number] = 1;
    if constexpr (with_summary && Phase<first>::uses_total[decltype(number)::value])
      totals[number] = summaries[number].receive(turn);
  });
  if constexpr (has_bins) histograms.begin();

  const Moment now = Moment::of(args, worker.copy, turn);
  math::FieldSurvey surveys[room_for(Phase<first>::surveys)] = {};
  u32 use = 0;
  const auto work_on = [&](const Seat& seat) {
    Patch held;
    Real ghosts[room_for(Stencil<first>::ghost_count)];
    const auto effects = [&](const Node& node, bool owned) {
      return Effects{{held.nonfinite, owned}, args, out, histograms, surveys, node};
    };
    fetch<first>(args, in, space, seat, use++, held, ghosts);
    held.compute<first>(seat, now, ghosts, totals, effects);
    if constexpr (first == exchanges) report_stop(args, seat, now.next(held.stop));
    if constexpr (goes_on) held.compute<0>(seat, now.next(held.stop), nullptr, totals, effects);
    add_terms_of<last>(summaries, seat, held);
    if constexpr (last == exchanges) return held.store_state(args, out, seat);
    store_fields<Phase<last>::outputs>(out, seat, held.value);
    held.report(args);
  };
  if constexpr (needs_all_nodes) {
    for_each_tile(worker, work_on);
  } else {
    work_on(Seat(worker, 0));
  }

  if constexpr (has_bins) histograms.end();

#ifdef TORUS_SURVEYS
  add_surveys<first>(args, surveys);
#endif
  for_each_summary_of<last>(summaries, [&](auto& summary, auto) { summary.send(turn + goes_on); });
}

// One step of the summaries that the stage is waiting for.
template <int Stage>
TORUS_INLINE void hop(const Arguments& args, i64 number, const Worker& worker) {
  if constexpr (Stage > 0 && hop_count > 0) {
    Workspace space(args);
    Summaries summaries(space, worker);
    for_each_summary_of<(Stage > exchanges ? exchanges : Stage) - 1>(
        summaries, [&](auto& summary, auto) { summary.hop(number, space); });
  }
}

TORUS_KERNEL(team_threads, blocks_per_sm) void torus_kernel(const Arguments args) {
  Real *in = static_cast<Real*>(args.in), *out = static_cast<Real*>(args.out);
  if constexpr (!is_persistent) {
    at_stage<stages>(args.stage, [&](auto stage) {
      for_each_worker(args, [&](const Worker& worker) {
        if (hop_count > 0 && args.hop >= 0) return hop<decltype(stage)::value>(args, args.hop, worker);
        sweep<decltype(stage)::value>(args, in, out, args.turn, worker);
      });
    });
  } else {
    for (u32 turn = 0; turn < args.rounds; ++turn) {
      stages_of_round(exchanges, turn == 0, turn + 1 == args.rounds, [&](int number) {
        at_stage<stages>(number, [&](auto stage) {
          constexpr int phase = decltype(stage)::value > exchanges ? exchanges : decltype(stage)::value;
          for (i64 step = 0; Phase<phase>::awaits_summaries && with_summary && step < hop_count; ++step) {
            for_each_worker(args,
                            [&](const Worker& worker) { hop<decltype(stage)::value>(args, step, worker); });
            wait<Sync>();
          }
          for_each_worker(args, [&](const Worker& worker) {
            sweep<decltype(stage)::value>(args, in, out, turn, worker);
          });
        });
        wait<Sync>();
        Real* const read = in;
        in = out, out = read;
      });
    }
  }
}

}  // namespace torus::kernel
