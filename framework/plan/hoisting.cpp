#include "plan/hoisting.hpp"

#include <algorithm>
#include <set>

namespace torus {

std::vector<ValueId> choose_hoisted(const Graph& graph, const std::vector<ValueId>& roots,
                                    const std::vector<ValueId>& constant_fields) {
  const std::set<ValueId> fields(constant_fields.begin(), constant_fields.end());
  const auto is_invariant = [&](ValueId id) {
    return !graph.traits(id).per_round && graph.traits(id).open_loops == 0 && graph[id].kind != Kind::loop;
  };
  // What a round should not work out for itself: a constant field, an exchange, or something slow.
  const auto is_anchor = [&](ValueId id) {
    const Value& value = graph[id];
    const bool is_slow = value.kind == Kind::loop_result || cost_of(value) > 10;
    return is_invariant(id) &&
           (value.is_exchanged() || (graph.traits(id).per_node && (fields.contains(id) || is_slow)));
  };
  std::vector<bool> holds_anchor(graph.size());
  for (ValueId id = 0; id < graph.size(); ++id) {
    const auto& args = graph[id].args;
    holds_anchor[id] =
        is_anchor(id) || std::any_of(args.begin(), args.end(), [&](ValueId a) { return holds_anchor[a]; });
  }
  const auto outermost = [&](const std::function<bool(ValueId)>& qualifies) {
    std::vector<ValueId> found = graph.needed_by(roots, qualifies);
    std::erase_if(found, [&](ValueId id) { return !qualifies(id) || !holds_anchor[id]; });
    return found;
  };

  // Keep 1/C in place of C, but not 1/C, C^2 and sqrt(C) all three: memory is the scarcer.
  std::vector<ValueId> results = outermost(is_invariant), anchors = outermost(is_anchor);
  std::vector<ValueId>& chosen = results.size() <= anchors.size() ? results : anchors;
  std::erase_if(chosen, [&](ValueId id) { return graph[id].kind == Kind::fixed; });
  return chosen;
}

}  // namespace torus
