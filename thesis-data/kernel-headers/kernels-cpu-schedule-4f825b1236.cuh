// The sweeps of tuned/schedule/sweep.cuh for the host's processor. Each copy is cut into `groups` parts.


namespace torus::kernel {

// Where a part leaves its total for the next stage: a cache line each, on two alternating sides.
template <int Number>
TORUS_INLINE auto& partial(const Arguments& args, u32 epoch, u32 copy, u32 group) {
  if constexpr (config.is_part) return total_for_host<Number>(args, copy, group);
  const u64 line =
      ((u64{epoch % two_sides} * config.summary_count + Number) * config.copies + copy) * config.groups +
      group;
  return *reinterpret_cast<typename Summarised<Number>::Total*>(args.workspace + cpu_cache_line * line);
}

template <int P>
TORUS_INLINE void count_bins(const StripResults& results, int length, u64* counts) {
  for_each<Phase<P>::histograms, Phase<P>::first_histogram>([&](auto histogram) {
    for (int k = 0; k < length; ++k)
      if (results.bin[histogram][k] >= 0) ++counts[int(results.bin[histogram][k])];
  });
}

// Of a strip that lies in one row of a rank's part.
TORUS_INLINE void survey_own(math::FieldSurvey& survey, const double* values, int length, Whereabouts part,
                             u32 copy, Index id) {
  Node node{place_in(extent, id), id, copy};
  for (int k = 0; k < length; ++k, ++node.at.x)
    if (part.owns(node)) survey.add(values[k], part.number_of(node));
}

// Flattening inlines every call, without which no loop would be vectorised.
template <int Number>
__attribute__((flatten, noinline)) void sweep(const Arguments& args, const Course& course, const void* in,
                                              void* out, u32 copy, u32 group) {
  using Part = Strip<Number>;
  using Phases = Sweep<Number>;
  constexpr int last = Phases::last;
  constexpr u64 share = (u64{nodes} + config.groups * 16 - 1) / (config.groups * 16) * 16;
  const auto boundary = [](u64 node) {
    return Index(Phases::needs_all_nodes ? (node < nodes ? node : nodes) : node > 0);
  };

  double totals[room_for(config.summary_count)];
  Phases::for_each_total(course, [&](auto number, u32 epoch) {
    if constexpr (config.is_part) return void(totals[number] = total_from_host(args, number, copy));
    typename Summarised<decltype(number)::value>::Total total{};
    for (u32 part = 0; part < config.groups; ++part)
      total.merge(partial<decltype(number)::value>(args, epoch, copy, part));
    totals[number] = carried_result(total);
  });
  Moment now = Moment::of(args, copy, course.turn);
  now.passes = course.done;
  const auto for_each_survey = [](auto&& body) {
    Phases::for_each_phase([&](auto phase) {
      using Surveying = Phase<decltype(phase)::value>;
      for (int k = 0; k < Surveying::surveys; ++k)
        body(Surveying::first_survey + k, Surveying::surveyed_field[k]);
    });
  };
  const auto for_each_total = [&](auto&& body) {
    for_each<Phase<last>::terms, Phase<last>::first_summary>([&](auto number) {
      body(partial<decltype(number)::value>(args, Phases::epoch_sent(course), copy, group),
           number - Phase<last>::first_summary);
    });
  };
  for_each_total([](auto& total, int) { total = {}; });

  // The rings' results lie behind the parts' totals.
  constexpr u64 parts = u64{config.copies} * config.groups,
                kept_by_part = RingSummarised<config.ring_count>::cached_before;
  double* kept =
      reinterpret_cast<double*>(args.workspace + cpu_cache_line * two_sides * config.summary_count * parts) +
      (u64{copy} * config.groups + group) * kept_by_part;
  typename Part::Rings rings(in, copy, kept);
  StripResults results;
  u64 counts[room_for(config.bin_count)] = {};
  math::FieldSurvey surveys[room_for(config.survey_count)] = {};
  // What is not finite in the state stays so, so one look at the end of a launch finds it.
  const bool checks_state = Phases::leaves_state && (!config.is_persistent || course.turn + 1 == args.rounds);
  bool finite = true;
  for (Index id = boundary(group * share), end = boundary((group + 1) * share); id < end;) {
    Index limit = end;
    if constexpr (config.is_part) {
      const Vec at = place_in(extent, id);
      const Index rest = rest_of_zone(args, at);
      if (rest < end - id) limit = id + rest;
      if (!is_in_zone(args, at, {1, 1, 1})) {
        id = limit;
        continue;
      }
    }
    const Part strip(copy, id, limit);
    const int length = strip.length();
    if (strip.run(args, in, out, now, totals, rings, results)) args.stopped_in[copy] = now.round;
    for_each_total([&](auto& total, int term) {
      add_terms(
          total, [&](int k) { return term_for(total, results.term[term][k]); }, length,
          u64{copy} * nodes + id);
    });
    for_each_survey([&](int k, int) {
      if constexpr (config.is_part)
        return survey_own(surveys[k], results.surveyed[k], length, now.part, copy, id);
      add_terms(
          surveys[k], [&](int node) { return results.surveyed[k][node]; }, length, u64{copy} * nodes + id);
    });
    Phases::for_each_phase([&](auto phase) { count_bins<decltype(phase)::value>(results, length, counts); });
    finite &= strip.were_finite(results) && (!checks_state || strip.stored_finite(out, now.part));
    id += length;
  }
  if (!finite) __atomic_store_n(&args.status->nonfinite, 1, __ATOMIC_RELAXED);
  for_each_survey([&](int k, int field) {
#pragma omp critical
    args.surveys[field].merge(surveys[k]);
  });
  for (int bin = 0; bin < config.bin_count; ++bin)
    if (counts[bin] != 0)
      __atomic_fetch_add(args.bins + u64{copy} * config.bin_count + bin, counts[bin], __ATOMIC_RELAXED);
}

extern "C" __attribute__((visibility("default"))) void torus_kernel(const Arguments args) {
  // The threads share out the parts.
  const auto run = [&](auto stage, const Course& course, const void* in, void* out) {
    constexpr u64 all = u64{config.copies} * config.groups;
    const u64 end = args.first_block + config.blocks < all ? args.first_block + config.blocks : all;
#pragma omp for schedule(static) nowait
    for (u64 part = args.first_block; part < end; ++part)
      sweep<decltype(stage)::value>(args, course, in, out, u32(part / config.groups),
                                    u32(part % config.groups));
  };
  Barrier barrier;
#pragma omp parallel num_threads(config.cpu_threads)
  {
    barrier.join();
    if constexpr (config.is_persistent) {
      sweep_rounds(args, run, [&] { barrier.wait(); });
    } else {
      at_stage(args.course.stage, [&](auto stage) { run(stage, args.course, args.in, args.out); });
    }
  }
}

}  // namespace torus::kernel
