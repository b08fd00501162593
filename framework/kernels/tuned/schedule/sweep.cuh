// The kernel for nodes that live in global memory: between two waits, each block takes its tiles in turn.
// It serves tori too large for the registers, a launch per exchange, start values and rounds with outputs.
#pragma once

#include "kernels/tuned/round.cuh"
#include "kernels/tuned/summary/parts/histogram.cuh"

namespace torus::kernel {

struct SweepEffects : Effects {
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
template <int P>
TORUS_INLINE void fetch(const Arguments& args, Real* in, Workspace space, const ThreadPosition& me, u32 epoch,
                        RegisterTile& held, Real* ghosts) {
  using CrossBlock = CrossBlockByFields<Stencil<P>, Real>;
  held.load<P>(args, in, me);
#ifdef TORUS_SCATTERS
  for_each<Phase<P>::scattered>([&](auto sum) {
    for_each<cells>([&](auto cell) {
      held.scattered[sum][cell] = me.owns(cell) ? Scatter::take(in, sum, me.node(cell)) : 0;
    });
  });
#endif
  fill_with_own<Stencil<P>>(held.value, ghosts);
  if constexpr (config.with_transport) {
    Transport<Stencil<P>, Real, CrossBlock> transport(space, me, CrossBlock(in, me));
    transport.send(epoch, held.value);
    if constexpr (Stencil<P>::shared_count > 0) group_sync();
    transport.receive(epoch, held.value, ghosts);
  }
}

template <int Stage>
TORUS_INLINE void sweep(const Arguments& args, Real* in, Real* out, u32 turn, const ThreadId& self) {
  constexpr bool goes_on = Stage > config.exchanges;  // into the next round
  constexpr int first = goes_on ? config.exchanges : Stage, last = goes_on ? 0 : Stage;
  // A phase that gives only figures is run on the tile that holds node 0.
  constexpr bool needs_all_nodes = goes_on || Phase<first>::needs_all_nodes;
  constexpr bool has_bins = Phase<first>::histograms + Phase<last>::histograms > 0;
  if (!needs_all_nodes && self.group != 0) return;

  Workspace space(args);
  Summaries summaries(space, self);
  Histograms histograms(space, args, self);

  double totals[room_for(config.summary_count)];
  for_each<Phase<first>::first_summary>([&](auto number) {
    totals[number] = 1;
    if constexpr (config.with_summary && Phase<first>::uses_total[decltype(number)::value])
      totals[number] = summaries[number].receive(turn);
  });
  if constexpr (has_bins) histograms.begin();

  const Moment now = Moment::of(args, self.copy, turn);
  math::FieldSurvey surveys[room_for(Phase<first>::surveys)] = {};
  u32 epoch = 0;
  const auto work_on = [&](const ThreadPosition& me) {
    RegisterTile held;
    Real ghosts[room_for(Stencil<first>::ghost_count)];
    const auto effects = [&](const Node& node, bool owned) {
      return SweepEffects{
          {held.nonfinite, owned, figures_of(args, 0, node, owned)}, args, out, histograms, surveys, node};
    };
    fetch<first>(args, in, space, me, epoch++, held, ghosts);
    held.compute<first>(me, now, ghosts, totals, effects);
    if constexpr (first == config.exchanges) report_stop(args, me, now.next(held.stop));
    if constexpr (goes_on) held.compute<0>(me, now.next(held.stop), nullptr, totals, effects);
    add_terms_of<last>(summaries, me, held);
    if constexpr (last == config.exchanges) return held.store_state(args, out, me);
    store_fields<Phase<last>::outputs>(out, me, held.value);
    held.report(args);
  };
  if constexpr (needs_all_nodes) {
    for_each_tile(self, work_on);
  } else {
    work_on(ThreadPosition(self, 0));
  }

  if constexpr (has_bins) histograms.end();

#ifdef TORUS_SURVEYS
  add_surveys<first>(args, surveys);
#endif
  for_each_summary_of<last>(summaries, [&](auto& summary, auto) { summary.send(turn + goes_on); });
}

// One step of the summaries that the stage is waiting for.
template <int Stage>
TORUS_INLINE void hop(const Arguments& args, i64 number, const ThreadId& self) {
  if constexpr (Stage > 0 && config.hop_count > 0) {
    Workspace space(args);
    Summaries summaries(space, self);
    for_each_summary_of<(Stage > config.exchanges ? config.exchanges : Stage) - 1>(
        summaries, [&](auto& summary, auto) { summary.hop(number, space); });
  }
}

TORUS_KERNEL(group_threads, config.blocks_per_sm) void torus_kernel(const Arguments args) {
  Real *in = static_cast<Real*>(args.in), *out = static_cast<Real*>(args.out);
  if constexpr (!config.is_persistent) {
    at_stage<config.stages>(args.stage, [&](auto stage) {
      for_each_group(args, [&](const ThreadId& self) {
        if (config.hop_count > 0 && args.hop >= 0) return hop<decltype(stage)::value>(args, args.hop, self);
        sweep<decltype(stage)::value>(args, in, out, args.turn, self);
      });
    });
  } else {
    for (u32 turn = 0; turn < args.rounds; ++turn) {
      stages_of_round(config.exchanges, turn == 0, turn + 1 == args.rounds, [&](int number) {
        at_stage<config.stages>(number, [&](auto stage) {
          constexpr int phase =
              decltype(stage)::value > config.exchanges ? config.exchanges : decltype(stage)::value;
          for (i64 step = 0; Phase<phase>::awaits_summaries && config.with_summary && step < config.hop_count;
               ++step) {
            for_each_group(args,
                           [&](const ThreadId& self) { hop<decltype(stage)::value>(args, step, self); });
            wait<Sync>();
          }
          for_each_group(
              args, [&](const ThreadId& self) { sweep<decltype(stage)::value>(args, in, out, turn, self); });
        });
        wait<Sync>();
        Real* const read = in;
        in = out, out = read;
      });
    }
  }
}

}  // namespace torus::kernel
