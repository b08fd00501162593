// Turns a program's statements into values of a graph.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "language/program.hpp"
#include "plan/graph.hpp"

namespace torus {

// Whether nodes fetch their neighbours' values, or add their own to their readers.
enum class Delivery { gather, scatter };

// Each field's value at one point of the program; empty where it has none.
using FieldValues = std::vector<std::optional<ValueId>>;

// The fields whose start values are data, and the carried fields. Positions in these lists number the
// buffers.
std::vector<int> loaded_fields(const Program& program);
std::vector<int> carried_fields(const Program& program);

class Lowering {
 public:
  Lowering(const Program& program, Graph& graph) : program_(program), graph_(graph) {}

  // Call these in order: each goes on from the fields that the one before left.
  void run_starts();
  void run_round(Delivery delivery);

  const FieldValues& fields() const { return fields_; }
  ValueId evaluate(ExprId root);

 private:
  void run(const std::vector<Step>& steps);
  void repeat(const Step& step);
  void forget_passing();
  ValueId lower(const Expr& expr, std::vector<ValueId> args);
  ValueId neighbour(ValueId value, Vec offset);

  const Program& program_;
  Graph& graph_;
  FieldValues fields_;
  bool in_start_ = true;
  Delivery delivery_ = Delivery::gather;
  std::vector<ValueId> passes_;  // of the enclosing repeats
  int loops_ = 0;
  std::map<ExprId, ValueId> lowered_;
  std::set<ExprId> passing_;  // those of them that hold only until a field changes
};

}  // namespace torus
