#include "plan/graph.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <tuple>

namespace torus {

bool Graph::Order::operator()(const Value& a, const Value& b) const {
  // Numbers are compared as bits, which tells -0 from 0 and orders NaN.
  const auto a_bits = std::bit_cast<std::uint64_t>(a.number), b_bits = std::bit_cast<std::uint64_t>(b.number);
  return std::tie(a.args, a.kind, a.op, a_bits, a.index, a.depth, a.offsets) <
         std::tie(b.args, b.kind, b.op, b_bits, b.index, b.depth, b.offsets);
}

ValueId Graph::add(Value value) {
  const auto [entry, is_new] = known_.try_emplace(value, size());
  if (is_new) {
    traits_.push_back(traits_of(value));
    values_.push_back(std::move(value));
  }
  return entry->second;
}

ValueId Graph::summary(Reduction reduction, ValueId term) {
  return add({.kind = Kind::summary, .args = {term}, .index = static_cast<int>(reduction)});
}

Traits Graph::traits_of(const Value& value) const {
  Traits result;
  for (std::size_t k = 0; k < value.args.size(); ++k) {
    const Traits& arg = traits_[value.args[k]];
    result.phase = std::max(result.phase, arg.phase);
    result.per_node |= arg.per_node;
    result.per_round |= arg.per_round;
    result.perishable |= arg.perishable;
    result.open_loops |= arg.open_loops;
    const Vec offset = value.offsets.empty() ? Vec{} : value.offsets[k];
    for (int axis = 0; axis < 3; ++axis)
      result.reach[axis] = std::max(result.reach[axis], arg.reach[axis] + std::abs(offset[axis]));
  }
  if (value.is_exchanged()) {
    ++result.phase;
    result.per_node = result.perishable = value.kind != Kind::summary;
  }
  switch (value.kind) {
    case Kind::operation:
      result.per_node |= is_random_draw(value.op) || (value.op >= Op::x && value.op <= Op::id);
      result.per_round |= value.op == Op::round || (is_random_draw(value.op) && value.number == 0);
      break;
    case Kind::state: result.per_node = result.per_round = result.perishable = true; break;
    case Kind::fixed: result.per_node = true; break;
    case Kind::anew:
    case Kind::discarded:
    case Kind::stopped: result.per_round = true; break;
    case Kind::loop_pass:
    case Kind::loop_variable: result.open_loops |= 1U << value.depth; break;
    case Kind::loop: result.open_loops &= (1U << value.depth) - 1; break;
    default: break;
  }
  return result;
}

std::vector<ValueId> Graph::needed_by(const std::vector<ValueId>& roots,
                                      const std::function<bool(ValueId)>& is_given) const {
  std::vector<bool> seen(values_.size());
  std::vector<ValueId> found, waiting = roots;
  while (!waiting.empty()) {
    const ValueId id = waiting.back();
    waiting.pop_back();
    if (seen[id]) continue;
    seen[id] = true;
    found.push_back(id);
    if (!is_given || !is_given(id))
      waiting.insert(waiting.end(), values_[id].args.begin(), values_[id].args.end());
  }
  std::sort(found.begin(), found.end());
  return found;
}

std::vector<bool> Graph::marked(const std::vector<ValueId>& values) const {
  std::vector<bool> marks(values_.size());
  for (const ValueId id : values) marks[id] = true;
  return marks;
}

std::vector<ValueId> Graph::substitute(const std::map<ValueId, ValueId>& replacements) {
  std::vector<ValueId> renamed(values_.size());
  for (ValueId id = 0; id < static_cast<ValueId>(renamed.size()); ++id) {
    Value value = values_[id];
    for (ValueId& arg : value.args) arg = renamed[arg];
    const auto replacement = replacements.find(id);
    renamed[id] = replacement != replacements.end() ? replacement->second : add(std::move(value));
  }
  return renamed;
}

int cost_of(const Value& value) {
  if (value.kind == Kind::loop) return 100;
  if (value.kind != Kind::operation) return 0;
  if (is_transcendental(value.op) || is_random_draw(value.op)) return 40;
  if (value.op == Op::divide || value.op == Op::sqrt || value.op == Op::modulo) return 10;
  return value.args.empty() ? 0 : 1;
}

}  // namespace torus
