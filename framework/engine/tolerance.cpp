#include "engine/tolerance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "language/graph.hpp"

namespace torus {
namespace {

// Whether any expression in these steps passes the test.
bool steps_use(const Program& program, const std::vector<Step>& steps, bool (*test)(const Expr&)) {
  const auto passes = [&](ExprId id) { return test(program.expressions[id]); };
  return std::ranges::any_of(steps, [&](const Step& step) {
    return std::ranges::any_of(language::parts_of(program, {step.value}), passes) ||
           steps_use(program, step.body, test);
  });
}

bool has_fraction(double value) { return value != std::floor(value); }

bool brings_fraction(const Expr& expr) {
  return expr.op == Op::divide || (expr.op == Op::number && has_fraction(expr.number));
}

// Whether the smallest change of an argument can move the result far.
bool jumps(const Expr& expr) {
  return expr.op == Op::modulo || (expr.op >= Op::less && expr.op <= Op::not_equal) ||
         (expr.op >= Op::sign && expr.op <= Op::frac);
}

struct Magnitudes {
  double largest = 0;
  bool all_whole = true;

  void add(double value) {
    if (std::isfinite(value)) largest = std::max(largest, std::abs(value));
    if (has_fraction(value)) all_whole = false;
  }
  void add(const std::map<int, Field>& fields) {
    for (const auto& [index, field] : fields) {
      for (const double value : field.values) add(value);
    }
  }
};

}  // namespace

ToleranceRule::ToleranceRule(const Job& job)
    : share_(job.program.precision == Precision::f32 ? 1e-5 : 1e-12),
      largest_whole_(job.program.precision == Precision::f32 ? 0x1p20 : 0x1p49),
      nodes_(static_cast<double>(job.program.nodes())),
      keeps_whole_(job.math == Math::strict && !steps_use(job.program, job.program.steps, brings_fraction)) {
  // In f64 a value lands that close to a jump too rarely to matter.
  if (job.program.precision == Precision::f32 && steps_use(job.program, job.program.steps, jumps)) {
    constexpr std::int64_t nodes_per_outlier = 200;
    outliers_ = 1 + job.program.nodes() * job.program.copies / nodes_per_outlier;
  }
}

Tolerance ToleranceRule::for_round(const RoundResult& expected) const {
  Magnitudes values;
  values.add(expected.before.fields);
  values.add(expected.seen.fields);
  for (const auto& survey : expected.seen.surveys) {
    if (!survey) continue;
    values.add(survey->lowest);
    values.add(survey->highest);
  }
  if (keeps_whole_ && values.all_whole && values.largest <= largest_whole_) return {};

  Magnitudes records{.largest = values.largest * std::sqrt(nodes_)};  // errors add up like a random walk
  for (const auto& record : expected.seen.records) {
    for (const double value : record) records.add(value);
  }
  return {share_ * values.largest, share_ * records.largest, outliers_};
}

std::string ToleranceRule::in_words() const {
  const std::string except =
      outliers_ > 0 ? fmt::format(", except for at most {} nodes that cross a jump such as frac's", outliers_)
                    : "";
  return fmt::format("within a tolerance of {} times the round's largest value{}", share_, except);
}

}  // namespace torus
