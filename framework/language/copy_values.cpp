#include "language/copy_values.hpp"

#include <algorithm>
#include <array>

#include "core/interrupt.hpp"
#include "core/memory.hpp"
#include "language/evaluate.hpp"
#include "language/graph.hpp"

namespace torus {
namespace {

// `known` holds the values of the expression's arguments.
double value_in_copy(const Expr& expr, std::int64_t copy, const std::vector<double>& known,
                     Precision precision) {
  std::array<double, 3> args{};
  std::transform(expr.args.begin(), expr.args.end(), args.begin(), [&](ExprId arg) { return known[arg]; });
  if (is_arithmetic(expr.op)) return apply_in(precision, expr.op, args);
  if (expr.op == Op::number) return expr.number;
  return expr.op == Op::copy ? static_cast<double>(copy) : apply_whole<double>(expr.op, copy, args[1]);
}

}  // namespace

std::map<ExprId, std::vector<double>> values_by_copy(const Program& program,
                                                     const std::vector<ExprId>& roots) {
  std::map<ExprId, std::vector<double>> values;
  std::vector<ExprId> varying;
  for (const ExprId root : roots) {
    const Expr& expr = program.expressions[root];
    if (expr.op == Op::number) {
      values[root] = {expr.number};
    } else if (values.try_emplace(root).second) {
      varying.push_back(root);
    }
  }
  require_memory(std::ssize(varying) * program.copies * std::int64_t{sizeof(double)},
                 "giving each copy its params");

  const std::vector<ExprId> parts = language::parts_of(program, varying);
  std::vector<double> known(program.expressions.size());
  for (std::int64_t copy = 0; copy < program.copies; ++copy) {
    throw_if_interrupted();
    for (const ExprId part : parts)
      known[part] = value_in_copy(program.expressions[part], copy, known, program.precision);
    for (const ExprId root : varying) values[root].push_back(known[root]);
  }
  return values;
}

}  // namespace torus
