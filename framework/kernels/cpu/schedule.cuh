// The sweeps of tuned/schedule/sweep.cuh for the host's processor. Each copy is cut into `groups` parts.
#pragma once

#include "kernels/cpu/barrier.cuh"
#include "kernels/cpu/strip.cuh"
#include "kernels/cpu/totals.cuh"

namespace torus::kernel {

// Where a part leaves its total for the next stage: a cache line each, on two alternating sides.
template <int Number>
TORUS_INLINE auto& partial(const Arguments& args, u32 turn, u32 copy, u32 group) {
  const u64 line =
      ((u64{turn % two_sides} * config.summary_count + Number) * config.copies + copy) * config.groups +
      group;
  return *reinterpret_cast<typename Summarised<Number>::Total*>(args.workspace + cpu_cache_line * line);
}

template <int P>
TORUS_INLINE void receive_totals(const Arguments& args, u32 turn, u32 copy, double* totals) {
  for_each<Phase<P>::first_summary>([&](auto number) {
    if constexpr (Phase<P>::uses_total[decltype(number)::value]) {
      typename Summarised<decltype(number)::value>::Total total{};
      for (u32 group = 0; group < config.groups; ++group)
        total.merge(partial<decltype(number)::value>(args, turn, copy, group));
      totals[number] = total.template result<Real>();
    }
  });
}

template <int P>
TORUS_INLINE void count_bins(const StripResults& results, int length, u64* counts) {
  for_each<Phase<P>::histograms, Phase<P>::first_histogram>([&](auto histogram) {
    for (int k = 0; k < length; ++k)
      if (results.bin[histogram][k] >= 0) ++counts[int(results.bin[histogram][k])];
  });
}

// Flattening inlines every call, without which no loop would be vectorised.
template <int Stage>
__attribute__((flatten, noinline)) void sweep(const Arguments& args, const Real* in, Real* out, u32 turn,
                                              u32 copy, u32 group) {
  using Part = Strip<Stage>;
  constexpr int first = Part::first, last = Part::last;
  constexpr bool needs_all_nodes = Part::goes_on || Phase<first>::needs_all_nodes;
  constexpr u64 share = (u64{nodes} + config.groups * 16 - 1) / (config.groups * 16) * 16;
  const auto boundary = [](u64 node) {
    return Index(needs_all_nodes ? (node < nodes ? node : nodes) : node > 0);
  };

  double totals[room_for(config.summary_count)];
  receive_totals<first>(args, turn, copy, totals);
  const Moment now = Moment::of(args, copy, turn);
  const auto for_each_total = [&](auto&& body) {
    for_each<Phase<last>::terms, Phase<last>::first_summary>([&](auto number) {
      body(partial<decltype(number)::value>(args, turn + Part::goes_on, copy, group),
           number - Phase<last>::first_summary);
    });
  };
  for_each_total([](auto& total, int) { total = {}; });

  StripResults results;
  u64 counts[room_for(config.bin_count)] = {};
  math::FieldSurvey surveys[room_for(Phase<first>::surveys)] = {};
  int nonfinite = 0;
  for (Index id = boundary(group * share), end = boundary((group + 1) * share); id < end;) {
    const Part strip(copy, id, end);
    const int length = strip.length();
    if (strip.run(args, in, out, now, totals, results)) args.stopped_in[copy] = now.round;
    for_each_total(
        [&](auto& total, int term) { add_terms(total, results.term[term], length, u64{copy} * nodes + id); });
    for (int k = 0; k < Phase<first>::surveys; ++k)
      add_terms(surveys[k], results.surveyed[k], length, u64{copy} * nodes + id);
    count_bins<first>(results, length, counts);
    if constexpr (Part::goes_on) count_bins<last>(results, length, counts);
    if constexpr (Part::has_checks)
      for (int k = 0; k < length; ++k) nonfinite |= results.checked[k] != 0;
    id += length;
  }
  if (nonfinite) __atomic_store_n(&args.status->nonfinite, 1, __ATOMIC_RELAXED);
  for (int k = 0; k < Phase<first>::surveys; ++k) {
#pragma omp critical
    args.surveys[Phase<first>::surveyed_field[k]].merge(surveys[k]);
  }
  for (int bin = 0; bin < config.bin_count; ++bin)
    if (counts[bin] != 0)
      __atomic_fetch_add(args.bins + u64{copy} * config.bin_count + bin, counts[bin], __ATOMIC_RELAXED);
}

// The threads share out the parts.
inline void run_stage(const Arguments& args, int number, const Real* in, Real* out, u32 turn) {
  constexpr u64 all = u64{config.copies} * config.groups;
  const u64 end = args.first_block + config.blocks < all ? args.first_block + config.blocks : all;
#pragma omp for schedule(static) nowait
  for (u64 part = args.first_block; part < end; ++part)
    at_stage<config.stages>(number, [&](auto stage) {
      sweep<decltype(stage)::value>(args, in, out, turn, u32(part / config.groups),
                                    u32(part % config.groups));
    });
}

extern "C" __attribute__((visibility("default"))) void torus_kernel(const Arguments args) {
  Barrier barrier;
#pragma omp parallel num_threads(config.cpu_threads)
  {
    barrier.join();
    Real *in = static_cast<Real*>(args.in), *out = static_cast<Real*>(args.out);
    if constexpr (!config.is_persistent) run_stage(args, args.stage, in, out, args.turn);
    for (u32 turn = 0; config.is_persistent && turn < args.rounds; ++turn) {
      stages_of_round(config.exchanges, turn == 0, turn + 1 == args.rounds, [&](int stage) {
        run_stage(args, stage, in, out, turn);
        barrier.wait();
        Real* const read = in;
        in = out, out = read;
      });
    }
  }
}

}  // namespace torus::kernel
