#include "codegen/scopes.hpp"

#include <algorithm>

namespace torus {

Scopes::Scopes(const Graph& graph, const std::vector<ValueId>& work, const std::vector<ValueId>& results,
               const std::function<bool(ValueId)>& is_given) {
  constexpr int deepest = 32;  // compilers limit how deep braces nest
  std::map<ValueId, int> wanted_in;
  const auto want = [&](ValueId id, int scope) {
    const auto [entry, is_new] = wanted_in.try_emplace(id, scope);
    if (!is_new) entry->second = common(entry->second, scope);
  };
  for (const ValueId result : results) want(result, outermost);

  // Users come before their arguments in this order, so all of a value's uses are known when it is placed.
  for (auto id = work.rbegin(); id != work.rend(); ++id) {
    if (is_given(*id)) continue;
    const Value& value = graph[*id];
    const int scope = outside_loops(wanted_in.at(*id), graph.traits(*id).open_loops);
    scopes_[scope].values.push_back(*id);
    for (int around = scope; around >= 0; around = scopes_[around].parent)
      scopes_[around].cost += cost_of(value);

    std::vector<int> homes(value.args.size(), scope);
    if (value.kind == Kind::loop) {
      inside_[*id] = open(scope, value.depth);
      std::fill(homes.begin() + 1 + std::ssize(homes) / 2, homes.end(), inside_[*id]);
    } else if (value.kind == Kind::operation && value.op == Op::select && scopes_[scope].level < deepest) {
      homes[1] = inside_[*id] = open(scope, -1);
      homes[2] = open(scope, -1);
    }
    for (std::size_t k = 0; k < homes.size(); ++k) want(value.args[k], homes[k]);
  }
  for (Scope& scope : scopes_) std::reverse(scope.values.begin(), scope.values.end());
}

int Scopes::inside(ValueId owner) const {
  const auto entry = inside_.find(owner);
  return entry == inside_.end() ? -1 : entry->second;
}

int Scopes::open(int parent, int loop_depth) {
  scopes_.push_back({parent, scopes_[parent].level + 1, loop_depth});
  return static_cast<int>(scopes_.size()) - 1;
}

int Scopes::common(int a, int b) const {
  while (a != b) {
    int& deeper = scopes_[a].level > scopes_[b].level ? a : b;
    deeper = scopes_[deeper].parent;
  }
  return a;
}

// Leaves each loop that is deeper than all those in which the value changes.
int Scopes::outside_loops(int scope, unsigned open_loops) const {
  for (int around = scope; around >= 0; around = scopes_[around].parent) {
    const int depth = scopes_[around].loop_depth;
    if (depth >= 0 && open_loops >> depth == 0) scope = scopes_[around].parent;
  }
  return scope;
}

}  // namespace torus
