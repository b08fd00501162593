// All of a model's summaries, each under the chosen policy.


namespace torus::kernel {

// Only declared, where the model has none.
template <class Total>
class Summary;

template <int Number>
using SummaryNumber = Summary<typename Summarised<Number>::Total>;
using Summaries = OneOfEach<SummaryNumber, summary_count>;

// Calls body(summary, number) for those that take their terms from phase P.
template <int P, class Body>
TORUS_INLINE void for_each_summary_of(Summaries& summaries, Body&& body) {
  if constexpr (with_summary)
    for_each<Phase<P>::terms, Phase<P>::first_summary>([&](auto number) { body(summaries[number], number); });
}

template <int P>
TORUS_INLINE void add_terms_of(Summaries& summaries, const Seat& seat, const Patch& nodes_held) {
  for_each_summary_of<P>(summaries, [&](auto& summary, auto number) {
    summary.add(seat, nodes_held.term[number - Phase<P>::first_summary]);
  });
}

}  // namespace torus::kernel
