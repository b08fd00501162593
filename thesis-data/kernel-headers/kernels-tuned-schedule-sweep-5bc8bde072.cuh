// The kernel for nodes that live in global memory: between two waits, each block takes its tiles in turn.
// It serves tori too large for the registers, a launch per exchange, start values and rounds with outputs.


namespace torus::kernel {

struct SweepEffects : Effects {
  const Arguments& args;
  void* out;
  Histograms& histograms;
  math::FieldSurvey* surveys;
  Node node;

  // Into the field that follows so many bytes of each node.
  template <class T>
  TORUS_INLINE void save(int before, T value) {
    if (owned) reinterpret_cast<T*>(static_cast<char*>(args.saves) + before * stride)[index_of(node)] = value;
  }
  TORUS_INLINE void survey(int number, double value) {
    const Whereabouts part = Whereabouts::of(args);
    if (owned && part.owns(node)) surveys[number].add(value, part.number_of(node));
  }
  TORUS_INLINE void bin(int /*histogram*/, int first, Real number) {
    if (owned && number >= 0) histograms.count(first + int(number));
  }
#ifdef TORUS_SCATTERS
  TORUS_INLINE void share(int sum, Vec offset, Real value) {
    if (owned && config.with_transport) Scatter::send(out, sum, node, offset, value);
  }
#endif
};

// Loads a tile for phase P, and passes values between its threads by the chosen transport.
template <int P, class Source, class Kept>
TORUS_INLINE auto fetch(const Arguments& args, void* in, const Source& source, Workspace space,
                        const ThreadPosition& me, u32 epoch, Kept& kept, RegisterTile& held, Slot* ghosts) {
  using Any = AnyNodeFor<P, OthersInFields<P>>;
  source.load_tile(args, me, held);
  kept.give_cells(held.value);
#ifdef TORUS_SCATTERS
  for_each<Phase<P>::scattered>([&](auto sum) {
    for_each<cells>([&](auto cell) {
      held.scattered[sum][cell] = me.owns(cell) ? Scatter::take(in, sum, me.node(cell)) : 0;
    });
  });
#endif
  Neighbours<P, ByFields<Source>>::fill(held.value, ghosts);
  Any any_node(space, me, OthersInFields<P>(in, me));
  if constexpr (config.with_transport) {
    Neighbours<P, ByFields<Source>> transport(space, me, {source});
    transport.send(epoch, held.value);
    any_node.send(epoch, held.value);
    if constexpr (Stencil<P>::any_shared || Any::uses_shared) group_sync();
    transport.receive(epoch, held.value, ghosts);
  }
  kept.move_up(held.value, ghosts);
  return any_node;
}

template <int Number>
TORUS_INLINE void sweep(const Arguments& args, const Course& course, void* in, void* out,
                        const ThreadId& self) {
  using Phases = Sweep<Number>;
  constexpr int first = Phases::first, last = Phases::last;
  if (!Phases::needs_all_nodes && self.group != 0) return;

  Workspace space(args);
  Summaries summaries(space, self);
  Histograms histograms(space, args, self);
  double totals[room_for(config.summary_count)];
  const StageInputs<Number> source(args, course, in, self, summaries);
  receive_totals<Number>(args, self, summaries, course, totals);
  const bool has_bins =
      Phases::any_phase([](auto phase) { return Phase<decltype(phase)::value>::histograms > 0; });
  if (has_bins) histograms.begin();

  Moment start = Moment::of(args, self.copy, course.turn);
  start.passes = course.done;
  math::FieldSurvey surveys[room_for(config.survey_count)] = {};
  u32 epoch = 0;
  constexpr bool keeps_planes = Turns::climbs && stages[Number].absorbs < 0 && Phases::needs_all_nodes &&
                                config.with_transport && !config.is_part;
  KeptPlanes<first, keeps_planes> kept(in, ThreadPosition(self, Turns::of(self.group).first));
  const auto work_on = [&](const ThreadPosition& me) {
    if (!is_in_zone(args, me.corner, tile_size)) return;
    RegisterTile held;
    Slot ghosts[room_for(Stencil<first>::all_ghosts)];
    const auto effects = [&](const Node& node, bool owned) {
      return SweepEffects{
          {held.nonfinite, owned, figures_of(args, 0, node, owned)}, args, out, histograms, surveys, node};
    };
    Workspace rest = space;
    Rings<Sync> rings(rest, me);
    const auto any_node = fetch<first>(args, in, source, rest, me, epoch++, kept, held, ghosts);
    rings.receive<first>(epoch_of<first>(course.turn, course.done), held.ring);
    Phases::run_phases(start, [&](auto phase, Moment now) TORUS_INLINED {
      constexpr int P = decltype(phase)::value;
      held.compute<P>(me, now, ghosts, totals, effects, any_node);
      if constexpr (P == config.last_phase) report_stop(args, me, now.next(held.stop));
      return held.stop;
    });
    add_terms_of<last>(summaries, me, held);
    if constexpr (Phases::leaves_state) return held.store_state(args, out, me);
    if constexpr (!Phases::leaves_state) rings.send<last + 1>(Phases::epoch_sent(course), held.value);
    store_fields<typename Phase<last>::Out>(out, me, held.value);
    held.report(args);
  };
  if constexpr (Phases::needs_all_nodes) {
    // A block that climbs has all but the highest planes already, and would wait for those alone. One that
    // absorbs a stage would wait twice, for its nodes and then for their ghosts. Others gain nothing.
    for_each_tile(self, work_on, [&](const ThreadPosition& next) {
      if constexpr (Turns::climbs || stages[Number].absorbs >= 0) {
        using Loaded = typename StageInputs<Number>::First;
        prefetch_fields<typename Loaded::Fixed>(args.fixed, next);
        prefetch_fields<typename Loaded::In>(in, next, {0, 0, Turns::climbs ? Stencil<first>::radius_z : 0});
      }
    });
  } else {
    work_on(ThreadPosition(self, 0));
  }

  if (has_bins) histograms.end();
#ifdef TORUS_SURVEYS
  Phases::for_each_phase([&](auto phase) { add_surveys<decltype(phase)::value>(args, surveys); });
#endif
  for_each_summary_of<last>(summaries, [&](auto& summary, auto number) {
    if constexpr (config.is_part) {
      summary.leave_in(total_for_host<decltype(number)::value>(args, self.copy, self.group));
    } else {
      summary.send(Phases::epoch_sent(course));
    }
  });
}

// The steps of the summaries that a stage is waiting for.
template <int Number>
constexpr i64 hops_before =
    Phase<Sweep<Number>::first>::awaits_summaries&& config.with_summary ? config.hop_count : 0;

template <int Number>
TORUS_INLINE void hop(const Arguments& args, i64 step, const ThreadId& self) {
  if constexpr (hops_before<Number> != 0) {
    Workspace space(args);
    Summaries summaries(space, self);
    const Rings<Sync> untouched(space, ThreadPosition(self, 0));
    for_each_summary_of<Sweep<Number>::first - 1>(summaries,
                                                  [&](auto& summary, auto) { summary.hop(step, space); });
  }
}

TORUS_KERNEL(group_threads, config.blocks_per_sm) void torus_kernel(const Arguments args) {
  if constexpr (!config.is_persistent) {
    at_stage(args.course.stage, [&](auto stage) {
      constexpr int number = decltype(stage)::value;
      for_each_group(args, [&](const ThreadId& self) {
        if (hops_before<number> != 0 && args.hop >= 0) return hop<number>(args, args.hop, self);
        sweep<number>(args, args.course, args.in, args.out, self);
      });
      end_thread();
    });
  } else {
    const auto run = [&](auto stage, const Course& course, void* in, void* out) TORUS_INLINED {
      constexpr int number = decltype(stage)::value;
      for (i64 step = 0; step < hops_before<number>; ++step) {
        for_each_group(args, [&](const ThreadId& self) { hop<number>(args, step, self); });
        wait<Sync>();
      }
      for_each_group(args, [&](const ThreadId& self) { sweep<number>(args, course, in, out, self); });
    };
    sweep_rounds(args, run, [] { wait<Sync>(); });
  }
}

}  // namespace torus::kernel
