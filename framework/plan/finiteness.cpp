#include "plan/finiteness.hpp"

#include <set>

namespace torus {
namespace {

// Whether an infinity or NaN in this argument always gives one in the value, at some node. 1/inf does not.
bool passes_on(const Value& value, std::size_t argument) {
  if (value.kind == Kind::summary) return value.index == static_cast<int>(Reduction::sum);
  if (value.kind != Kind::operation) return value.is_exchanged() || value.kind == Kind::anew;
  static const std::set<Op> always{Op::negate, Op::add,  Op::subtract, Op::multiply, Op::abs,
                                   Op::floor,  Op::ceil, Op::trunc,    Op::nearest,  Op::frac,
                                   Op::sqrt,   Op::fma,  Op::log,      Op::sin,      Op::cos};
  return always.contains(value.op) || (value.op == Op::divide && argument == 0);
}

// The values that pass an infinity or NaN on to one of `sinks`.
std::vector<bool> draining_into(const Graph& graph, const std::set<ValueId>& sinks) {
  std::vector<bool> drains(graph.size());
  for (ValueId id = graph.size() - 1; id >= 0; --id) {
    if (sinks.contains(id)) drains[id] = true;
    for (std::size_t k = 0; drains[id] && k < graph[id].args.size(); ++k)
      if (passes_on(graph[id], k)) drains[graph[id].args[k]] = true;
  }
  return drains;
}

bool is_always_finite(const Value& value) {
  return value.kind == Kind::operation && value.op >= Op::less && value.op <= Op::logical_or;
}

}  // namespace

std::vector<ValueId> needing_checks(const Graph& graph, const std::vector<ValueId>& fields,
                                    const std::vector<ValueId>& state) {
  // Start from all carried fields, and drop those that could recover, until none is left to drop.
  std::set<ValueId> lasting(state.begin(), state.end());
  std::vector<bool> drains;
  for (std::size_t before = lasting.size() + 1; lasting.size() < before;) {
    before = lasting.size();
    drains = draining_into(graph, lasting);
    std::set<ValueId> still;
    for (ValueId id = 0; id < graph.size(); ++id)
      if (graph[id].kind == Kind::state && drains[id] && lasting.contains(state[graph[id].index]))
        still.insert(state[graph[id].index]);
    lasting = still;
  }
  std::set<ValueId> checks;
  for (const ValueId field : fields)
    if (graph.traits(field).per_round && !drains[field] && !is_always_finite(graph[field]))
      checks.insert(field);
  return {checks.begin(), checks.end()};
}

}  // namespace torus
