// What a sweep's stage starts from: the values that the stage before stored or, if it absorbs that one, the
// values that that one would have stored.


namespace torus::kernel {

template <int Number>
TORUS_INLINE void receive_totals(const Arguments& args, const ThreadId& self, Summaries& summaries,
                                 const Course& course, double* totals) {
  Sweep<Number>::for_each_total(course, [&](auto number, u32 epoch) {
    totals[number] = 1;
    if constexpr (config.with_summary && config.is_part) {
      totals[number] = total_from_host(args, number, self.copy);
    } else if constexpr (config.with_summary) {
      totals[number] = summaries[number].receive(epoch);
    }
  });
}

template <int Number>
struct StoredInputs : Stored<typename Phase<Sweep<Number>::first>::In> {
  using First = Phase<Sweep<Number>::first>;  // whose fields are loaded

  TORUS_INLINE StoredInputs(const Arguments& /*args*/, const Course& /*course*/, const void* in,
                            const ThreadId& /*self*/, Summaries& /*summaries*/)
      : Stored<typename First::In>{in} {}

  TORUS_INLINE void load_tile(const Arguments& args, const ThreadPosition& me, RegisterTile& held) const {
    held.load<Sweep<Number>::first>(args, this->buffer, me);
  }
};

// `Number` is the absorbed stage's.
template <int Number>
class AbsorbedInputs {
  using Phases = Sweep<Number>;

 public:
  using First = Phase<Phases::first>;

  TORUS_INLINE AbsorbedInputs(const Arguments& args, Course course, const void* in, const ThreadId& self,
                              Summaries& summaries)
      : buffer(in), fixed_(args.fixed), now_(Moment::of(args, self.copy, course.turn)) {
    // It then belongs to the round before. A recording of launches counts its turns from 0 again.
    if constexpr (Phases::ends_round) --now_.round, course.turn += two_sides * tally_sides - 1;
    receive_totals<Number>(args, self, summaries, course, totals_);
  }

  TORUS_INLINE void load_tile(const Arguments& args, const ThreadPosition& me, RegisterTile& held) const {
    held.load<Phases::first>(args, buffer, me);
    Phases::run_phases(now_, [&](auto phase, Moment now) TORUS_INLINED {
      held.compute<decltype(phase)::value>(me, now, nullptr, totals_, [&](const Node&, bool owned) {
        return Effects{held.nonfinite, owned};
      });
      return false;
    });
  }

  // The rest is as in Stored. The compiler drops the loads that a slot does not need.
  template <class T>
  struct Loaded {
    Inputs of[run_length];
  };

  template <int SlotNumber, class T>
  TORUS_INLINE Loaded<T> load(const Node& first) const {
    Loaded<T> run;
    load_run<typename First::Fixed>(fixed_, first,
                                    [&](int node, int k, Slot v) { run.of[node].fixed[k] = v; });
    load_run<typename First::In>(buffer, first, [&](int node, int k, Slot v) { run.of[node].own[k] = v; });
    return run;
  }

  static constexpr bool tries_usual = First::tries_usual || Phase<Phases::last>::tries_usual;

  template <int SlotNumber, class T, class Functions>
  TORUS_INLINE T value(const Loaded<T>& run, int in_run, const Node& node, Functions& with) const {
    Inputs in = run.of[in_run];
    in.total = totals_;
    Phases::run_phases(now_, [&](auto phase, Moment now) TORUS_INLINED {
      using Absorbed = Phase<decltype(phase)::value>;
      bool unchecked = false;  // the node's owner does that
      Effects effects{unchecked, false};
      Outputs out;
      Absorbed::run(node, now, in, out, effects, nullptr, with);
      for_each<Absorbed::outputs>([&](auto k) { in.own[k] = out.next[k]; });
      return false;
    });
    return T(in.own[SlotNumber]);
  }

  const void* buffer;

 private:
  template <class Fields, class Keep>
  TORUS_INLINE static void load_run(const void* from, const Node& first, Keep keep) {
    for_each<Fields::count>([&](auto k) {
      constexpr int field = decltype(k)::value;
      const auto run =
          Run<TypeOf<Fields::type(field)>>::from(Fields::template field<field>(from) + index_of(first));
      for_each<run_length>([&](auto node) { keep(node, k, packed<Slot>(run.value[node])); });
    });
  }

  const void* fixed_;
  Moment now_;
  double totals_[room_for(config.summary_count)];
};

template <int Number, int Absorbed = stages[Number].absorbs>
using StageInputs =
    Either<(Absorbed < 0), StoredInputs<Number>, AbsorbedInputs<(Absorbed < 0 ? 0 : Absorbed)>>;

}  // namespace torus::kernel
