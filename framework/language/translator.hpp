// Turns one formula into the program's expressions.
#pragma once

#include <vector>

#include "language/scope.hpp"
#include "language/vocabulary.hpp"

namespace torus::language {

class Translator {
 public:
  Translator(const Declarations& declarations, Scope& scope, Builder& builder)
      : declarations_(declarations), scope_(scope), build_(builder) {}

  ExprId translate(const Formula& formula, Context context);
  // Unlike any other formula, that of a record may be a histogram.
  Record translate_record(const Statement& record);

  // Of the formula that was translated last.
  const Wording& wording() const { return wording_; }

 private:
  std::vector<ExprId> translate_first(const Formula& formula, std::size_t count, Context context);
  ExprId translate_node(const Node& node, const std::vector<ExprId>& args, Context context);
  ExprId literal(const Node& node);
  ExprId offset(const Node& node, const std::vector<ExprId>& args, Context context);
  ExprId call(const Node& node, const std::vector<ExprId>& args, Context context);
  ExprId random(const Node& node, Op op, const std::vector<ExprId>& args, Context context);
  Histogram histogram(const Node& node, const std::vector<ExprId>& args);
  const Function& function_of(const Node& node) const;

  const Declarations& declarations_;
  Scope& scope_;
  Builder& build_;
  Wording wording_;
};

}  // namespace torus::language
