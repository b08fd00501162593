#include "api/copy_params.hpp"

#include <algorithm>

#include "language/evaluate.hpp"
#include "language/graph.hpp"

namespace torus {
namespace {

// `parts` make up a param, arguments first, and so hold only numbers, `copy` and arithmetic.
template <class Real>
std::vector<double> value_per_copy(const Program& program, const std::vector<ExprId>& parts) {
  std::vector<Real> values(program.expressions.size());
  std::vector<double> results;
  for (std::int64_t copy = 0; copy < program.copies; ++copy) {
    for (const ExprId id : parts) {
      const Expr& expr = program.expressions[id];
      const auto argument = [&](std::size_t k) {
        return k < expr.args.size() ? values[expr.args[k]] : Real{0};
      };
      if (is_arithmetic(expr.op)) {
        values[id] = apply<Real>(expr.op, argument(0), argument(1), argument(2));
      } else if (expr.op == Op::whole_modulo || expr.op == Op::whole_bit) {
        values[id] = apply_whole<Real>(expr.op, copy, program.expressions[expr.args[1]].number);
      } else {
        values[id] = expr.op == Op::copy ? static_cast<Real>(copy) : static_cast<Real>(expr.number);
      }
    }
    results.push_back(values[parts.back()]);
  }
  return results;
}

}  // namespace

std::vector<Figure> copy_params(const Program& program) {
  std::vector<Figure> figures;
  if (program.copies == 1) return figures;
  for (const Param& param : program.params) {
    const std::vector<ExprId> parts = language::parts_of(program, param.value);
    if (std::none_of(parts.begin(), parts.end(),
                     [&](ExprId id) { return program.expressions[id].op == Op::copy; })) {
      continue;
    }
    figures.push_back({param.name, 0,
                       program.precision == Precision::f32 ? value_per_copy<float>(program, parts)
                                                           : value_per_copy<double>(program, parts)});
  }
  return figures;
}

}  // namespace torus
