#include "language/graph.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace torus::language {
namespace {

// Where a program names its expressions.
struct Uses {
  std::vector<ExprId*> roots;
  std::vector<Wording*> wordings;

  explicit Uses(Program& program) {
    add_steps(program.starts);
    add_steps(program.steps);
    for (Param& param : program.params) roots.push_back(&param.value);
    for (Record& record : program.records) add(record.value, record.wording);
    if (program.until) add(*program.until, program.until_wording);
  }
  void add(ExprId& root, Wording& wording) {
    roots.push_back(&root);
    wordings.push_back(&wording);
  }
  void add_steps(std::vector<Step>& steps) {
    for (Step& step : steps) {
      add(step.value, step.wording);
      add_steps(step.body);
    }
  }
};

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
  const auto [roots, wordings] = Uses(program);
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
  for (Wording* wording : wordings) {
    std::erase_if(wording->parts, [&](const Wording::Part& part) { return !used[part.value]; });
    for (Wording::Part& part : wording->parts) part.value = new_id[part.value];
  }
  all = std::move(kept);
}

}  // namespace torus::language
