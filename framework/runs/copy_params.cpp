#include "runs/copy_params.hpp"

#include <algorithm>

#include "language/graph.hpp"

namespace torus {

std::vector<Figure> copy_params(const Program& program) {
  std::vector<ExprId> roots(program.params.size());
  std::transform(program.params.begin(), program.params.end(), roots.begin(),
                 [](const Param& param) { return param.value; });
  const auto values = language::values_by_copy(program, roots);
  std::vector<Figure> figures;
  for (const Param& param : program.params)
    if (const auto& by_copy = values.at(param.value); by_copy.size() > 1)
      figures.push_back({param.name, 0, by_copy});
  return figures;
}

}  // namespace torus
