#include "language/graph.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace torus::language {
namespace {

void collect_roots(std::vector<Step>& steps, std::vector<ExprId*>& roots) {
  for (Step& step : steps) {
    roots.push_back(&step.value);
    collect_roots(step.body, roots);
  }
}

std::vector<ExprId*> roots_of(Program& program) {
  std::vector<ExprId*> roots;
  collect_roots(program.starts, roots);
  collect_roots(program.steps, roots);
  for (Param& param : program.params) roots.push_back(&param.value);
  for (Record& record : program.records) roots.push_back(&record.value);
  if (program.until) roots.push_back(&*program.until);
  return roots;
}

}  // namespace

std::vector<ExprId> parts_of(const Program& program, const std::vector<ExprId>& roots,
                             const std::function<bool(ExprId)>& boundary) {
  std::unordered_set<ExprId> seen(roots.begin(), roots.end());
  std::vector<ExprId> parts(seen.begin(), seen.end());
  for (std::size_t next = 0; next < parts.size(); ++next) {
    if (boundary && boundary(parts[next])) continue;
    for (const ExprId arg : program.expressions[parts[next]].args)
      if (seen.insert(arg).second) parts.push_back(arg);
  }
  std::sort(parts.begin(), parts.end());
  return parts;
}

void drop_unused_expressions(Program& program) {
  std::vector<Expr>& all = program.expressions;
  const std::vector<ExprId*> roots = roots_of(program);
  std::vector<bool> used(all.size());
  for (const ExprId* root : roots) used[*root] = true;
  for (std::size_t id = all.size(); id-- > 0;)
    if (used[id])
      for (const ExprId arg : all[id].args) used[arg] = true;

  std::vector<Expr> kept;
  std::vector<ExprId> new_id(all.size());
  for (std::size_t id = 0; id < all.size(); ++id) {
    if (!used[id]) continue;
    new_id[id] = static_cast<ExprId>(kept.size());
    for (ExprId& arg : all[id].args) arg = new_id[arg];
    kept.push_back(std::move(all[id]));
  }
  for (ExprId* root : roots) *root = new_id[*root];
  all = std::move(kept);
}

}  // namespace torus::language
