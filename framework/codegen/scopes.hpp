// Decides in which braces of a phase's code each value is worked out: inside a repeat only if it changes
// there, and inside one side of `?:` if only that side needs it.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "plan/graph.hpp"

namespace torus {

class Scopes {
 public:
  static constexpr int outermost = 0;

  // `work` is in order; `is_given` holds for the values in it that come ready-made.
  Scopes(const Graph& graph, const std::vector<ValueId>& work, const std::vector<ValueId>& results,
         const std::function<bool(ValueId)>& is_given);

  // In order.
  const std::vector<ValueId>& values_in(int scope) const { return scopes_[scope].values; }
  // The scope of a loop's body, or of a select's first side, which the second follows. -1 if it has none.
  int inside(ValueId owner) const;
  int cost(int scope) const { return scopes_[scope].cost; }

 private:
  struct Scope {
    int parent = -1, level = 0;
    int loop_depth = -1;  // where it is a loop's body
    int cost = 0;
    std::vector<ValueId> values;
  };

  int open(int parent, int loop_depth);
  int common(int a, int b) const;
  int outside_loops(int scope, unsigned open_loops) const;

  std::vector<Scope> scopes_{1};
  std::map<ValueId, int> inside_;
};

}  // namespace torus
