#include "codegen/expressions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace torus {
namespace {

std::string literal(double number) {
  if (std::isnan(number)) return "Real(math::quiet_nan())";
  if (std::isinf(number)) return number > 0 ? "Real(math::infinity())" : "Real(-math::infinity())";
  // The shortest digits that read back as this double, which for f32 is exactly the float.
  const std::string digits = fmt::format("{}", number);
  return fmt::format("Real({}{})", digits, digits.find_first_of(".e") == std::string::npos ? ".0" : "");
}

// Logic takes & and |, which do not branch.
std::string_view symbol_of(Op op) {
  return op == Op::logical_and ? "&" : op == Op::logical_or ? "|" : find_operator(op)->symbol;
}

bool is_real_number(const Value& value) {
  return value.kind == Kind::operation && value.op == Op::number && value.type == ValueType::real;
}

// A compiler multiplies in place of dividing by one.
bool is_power_of_two(const Value& value) {
  int exponent = 0;
  return is_real_number(value) && std::abs(std::frexp(value.number, &exponent)) == 0.5;
}

std::string quotient(const Value& divisor, const std::string& a, const std::string& b,
                     bool is_a_whole = false) {
  const bool is_modest =
      is_real_number(divisor) && std::abs(divisor.number) > 0x1p-30 && std::abs(divisor.number) < 0x1p30;
  return fmt::format("with.divide{}({}, {})", is_modest ? "_by_number" : is_a_whole ? "_whole" : "", a, b);
}

bool is_logic(Op op) { return op == Op::logical_and || op == Op::logical_or || op == Op::logical_not; }

}  // namespace

// Logic on bits stays in integers, since GCC does not vectorise a loop that turns them into bools.
Expressions::Expressions(const Plan& plan, Math math, const Numbers& numbers, const Phase& phase)
    : plan_(plan),
      phase_(phase),
      math_(math),
      ranges_(numbers.ranges),
      integers_(numbers.integers),
      holds_integers_(numbers.holds_integers),
      mirrors_(plan, phase),
      is_bit_(plan.graph.size()) {
  name_given_values();
  for (ValueId id = 0; id < plan.graph.size(); ++id) {
    const Value& value = plan.graph[id];
    if (!has_variable(id) || !is_whole(id)) continue;
    is_bit_[id] = is_logic(value.op) ? std::all_of(value.args.begin(), value.args.end(),
                                                   [&](ValueId arg) { return is_bit_[arg]; })
                                     : value.op == Op::bit || value.op == Op::whole_bit;
  }
}

bool Expressions::has_variable(ValueId id) const {
  const Value& value = plan_.graph[id];
  return !given_.contains(id) &&
         ((value.kind == Kind::operation && value.op != Op::number) || value.kind == Kind::loop_pass ||
          value.kind == Kind::loop_count || value.kind == Kind::gathered || value.kind == Kind::anew ||
          value.kind == Kind::discarded);
}

std::string Expressions::variable(ValueId id) { return fmt::format("v{}", id); }
std::string Expressions::loop_variable(int loop, double number) {
  return fmt::format("loop{}_{}", loop, number);
}

bool Expressions::is_truth(ValueId id) const {
  const Value& value = plan_.graph[id];
  if (value.kind != Kind::operation || given_.contains(id)) return value.kind == Kind::stopped;
  return !is_bit_[id] && is_predicate(value.op) && !plan_.graph.is_integer(id);
}

std::string Expressions::type(ValueId id) const {
  if (plan_.graph[id].kind == Kind::loop_pass) return "u64";
  if (is_truth(id)) return "bool";
  if (!is_whole(id)) return type_name(integers_.type(id));
  return std::max(-ranges_[id]->low, ranges_[id]->high) < 0x1p30 ? "int" : "i64";
}

std::string Expressions::name(ValueId id) const {
  const Value& value = plan_.graph[id];
  if (given_.contains(id)) return given_.at(id);
  switch (value.kind) {
    case Kind::fixed: return from_slot(id, fmt::format("in.fixed[{}]", value.index));
    case Kind::stopped: return "now.stopped";
    case Kind::loop_variable:
    case Kind::loop_result: return loop_variable(value.index, value.number);
    default:
      return has_variable(id)             ? variable(id)
             : plan_.graph.is_integer(id) ? integers_.definition(id, {}).text
                                          : literal(value.number);
  }
}

std::string Expressions::real(ValueId id) const {
  if (is_truth(id)) return fmt::format("({} ? Real(1) : Real(0))", name(id));
  return (has_variable(id) && is_whole(id)) || plan_.graph.is_integer(id) ? fmt::format("Real({})", name(id))
                                                                          : name(id);
}

std::string Expressions::truth(ValueId id) const {
  return is_truth(id) ? name(id) : fmt::format("({} != 0)", name(id));
}

std::string Expressions::whole(ValueId id, const std::string& wanted) const {
  const Value& value = plan_.graph[id];
  if (value.kind == Kind::operation && value.op == Op::number)
    return fmt::format("{}({})", wanted, static_cast<std::int64_t>(value.number));
  return has_variable(id) && type(id) == wanted ? name(id) : fmt::format("{}({})", wanted, name(id));
}

// A real that stands in an integer's definition is a condition, or is converted.
Integers::Operand Expressions::operands() const {
  return [this](ValueId id) { return plan_.graph.is_integer(id) ? name(id) : real(id); };
}

std::string Expressions::as_type(ValueType wanted, ValueId id) const {
  return wanted == ValueType::real ? real(id) : integers_.as(wanted, id, operands());
}

std::string Expressions::shown(ValueId id) const { return operands()(id); }

std::string Expressions::as_for(ValueId user, ValueId id) const {
  if (plan_.graph.is_integer(user)) return as_type(integers_.type(user), id);
  return is_whole(user) ? whole(id, type(user)) : real(id);
}

std::string Expressions::renewed(ValueId id, const std::string& operand) const {
  const Value& value = plan_.graph[id];
  return fmt::format("math::anew({}, now.round + {}{})", operand, value.index,
                     value.args.size() > 1 ? " + " + name(value.args[1]) : "");
}

// A coordinate as the unsigned integer that it is.
std::string Expressions::exact_leaf(ValueId id) const {
  if (plan_.graph[id].kind == Kind::anew) return renewed(id, exact_leaf(plan_.graph[id].args[0]));
  switch (plan_.graph[id].op) {
    case Op::x: return "Index(node.at.x)";
    case Op::y: return "Index(node.at.y)";
    case Op::z: return "Index(node.at.z)";
    case Op::id: return "node.id";
    case Op::copy: return "node.copy";
    case Op::round: return "now.round";
    default: return "0U";  // `round` in a start value
  }
}

std::string Expressions::definition(ValueId id) const {
  const Value& value = plan_.graph[id];
  const std::vector<ValueId>& args = value.args;
  if (value.kind == Kind::loop_pass)
    return fmt::format("math::repeat_pass({}, {})", args.empty() ? "0" : name(args[0]), pass_of(value));
  if (value.kind == Kind::loop_count) return fmt::format("Real({})", pass_of(value));
  if (value.kind == Kind::gathered) return from_slot(id, gather(value));
  if (value.kind == Kind::anew) return renewed(id, as_for(id, args[0]));
  if (value.kind == Kind::discarded) return fmt::format("math::discarded({}, now.round)", real(args[0]));
  if (is_random_draw(value.op)) return random(id);
  if (args.empty()) return fmt::format("{}({})", type(id), exact_leaf(id));
  if (is_truth(id)) return comparison(id);
  if (value.op == Op::to_real) return real(args[0]);
  if (value.op == Op::select)
    return fmt::format("{} ? {} : {}", truth(args[0]), as_for(id, args[1]), as_for(id, args[2]));
  if (plan_.graph.is_integer(id)) return integers_.definition(id, operands()).text;
  if (is_whole(id) || value.op == Op::whole_modulo)
    return fmt::format("{}({})", type(id), whole_definition(id));
  if (math_ == Math::native && value.op == Op::divide && has_variable(args[1]) &&
      plan_.graph[args[1]].op == Op::sqrt)
    return fmt::format("{}divide_by_sqrt({}, {})", has_two_ways(args[1]) ? "with." : "math::", real(args[0]),
                       real(plan_.graph[args[1]].args[0]));
  if (has_two_ways(id)) return in_two_ways(id);
  if (value.op == Op::negate) return "-" + real(args[0]);
  if (value.op <= Op::divide)
    return fmt::format("{} {} {}", operand(id, 0), symbol_of(value.op), operand(id, 1));
  return call(id);
}

bool Expressions::has_two_ways(ValueId id) const {
  const Value& value = plan_.graph[id];
  if (value.kind != Kind::operation || given_.contains(id) || plan_.graph.is_integer(id)) return false;
  // What all rounds have alike is best left to the compiler, which takes it out of their loop.
  if (!plan_.graph.traits(id).per_round && !plan_.goals.state.empty()) return false;
  switch (value.op) {
    case Op::divide: return !is_power_of_two(plan_.graph[value.args[1]]);
    case Op::sqrt: return plan_.precision == Precision::f64;
    case Op::sin:
    case Op::cos:
    case Op::exp:
    case Op::tanh:
    case Op::log: return math_ == Math::strict;
    default: return false;
  }
}

std::string Expressions::in_two_ways(ValueId id) const {
  const Value& value = plan_.graph[id];
  if (value.op == Op::sin)
    return fmt::format("with.sin({}, {})", real(value.args[0]), mirrored(value.args[0]));
  if (value.op == Op::divide)
    return quotient(plan_.graph[value.args[1]], operand(id, 0), operand(id, 1),
                    has_variable(value.args[0]) && is_whole(value.args[0]) && !mirrors_.ignores_sign(id));
  return fmt::format("with.{}({})", name_of(value.op), operand(id, 0));
}

std::string Expressions::operand(ValueId id, std::size_t k) const {
  const ValueId arg = plan_.graph[id].args[k];
  return mirrors_.ignores_sign(id) ? mirrored(arg) : real(arg);
}

// The value or its negative, whichever a neighbouring node works out too.
std::string Expressions::mirrored(ValueId id) const {
  if (!mirrors_.is_odd(id)) return real(id);
  const Value& value = plan_.graph[id];
  if (value.op == Op::subtract) return fmt::format("({} - {})", real(value.args[1]), real(value.args[0]));
  const std::string first = mirrored(value.args[0]);
  if (value.op == Op::negate) return fmt::format("(-{})", first);
  return has_two_ways(id) ? quotient(plan_.graph[value.args[1]], first, mirrored(value.args[1]))
                          : fmt::format("({} {} {})", first, symbol_of(value.op), mirrored(value.args[1]));
}

std::string Expressions::whole_definition(ValueId id) const {
  const Value& value = plan_.graph[id];
  const ValueId a = value.args[0], b = value.args.back();
  // In this form a compiler sees which of a thread's nodes have the same value, and works with that once.
  if (const auto form = linear_form_of(plan_, id))
    return fmt::format(
        "({:.0f} * int(node.at.x) + {:.0f} * int(node.at.y) + {:.0f} * int(node.at.z)) + {:.0f}", (*form)[0],
        (*form)[1], (*form)[2], (*form)[3]);
  if (value.op == Op::logical_not) return name(a) + " ^ 1";
  if (value.op == Op::whole_modulo || value.op == Op::whole_bit) {
    const auto number = static_cast<std::uint64_t>(plan_.graph[b].number);
    if (value.op == Op::whole_modulo) return fmt::format("{} % {}U", exact_leaf(a), number);
    return fmt::format(fmt::runtime(number < 32 ? "{} >> {} & 1" : "u64({}) >> {} & 1"), exact_leaf(a),
                       number);
  }
  const bool is_wide = value.op == Op::bit || type(id) == "i64" || type(a) == "i64" || type(b) == "i64";
  const std::string left = whole(a, is_wide ? "i64" : "int"), right = whole(b, is_wide ? "i64" : "int");
  if (value.op == Op::bit) return fmt::format("{} >> {} & 1", left, right);
  if (value.op != Op::modulo) return fmt::format("{} {} {}", left, symbol_of(value.op), right);
  return ranges_[a]->low >= 0 ? fmt::format("{} % {}", left, right)
                              : fmt::format("({0} % {1} + {1}) % {1}", left, right);
}

std::string Expressions::comparison(ValueId id) const {
  const Value& value = plan_.graph[id];
  const ValueId a = value.args[0], b = value.args.back();
  if (value.op == Op::logical_not) return "!" + truth(a);
  if (value.op == Op::whole_less) return fmt::format("{} < {:.0f}U", exact_leaf(a), plan_.graph[b].number);
  const auto operand = [&](ValueId arg) {
    if (value.op >= Op::logical_and) return truth(arg);
    if (!is_whole(a) || !is_whole(b) || given_.contains(a) || given_.contains(b)) return real(arg);
    return whole(arg, type(a) == "i64" || type(b) == "i64" ? "i64" : "int");
  };
  return fmt::format("{} {} {}", operand(a), symbol_of(value.op), operand(b));
}

std::string Expressions::call(ValueId id) const {
  const Value& value = plan_.graph[id];
  std::string text =
      math_ == Math::native && is_transcendental(value.op)
          ? fmt::format("TORUS_LIBM({}{})(", name_of(value.op), plan_.precision == Precision::f32 ? "f" : "")
          : fmt::format("math::{}(", name_of(value.op));
  for (std::size_t k = 0; k < value.args.size(); ++k) text.append(k > 0 ? ", " : "").append(operand(id, k));
  return text + ")";
}

std::string Expressions::from_slot(ValueId id, const std::string& slot) const {
  if (!holds_integers_) return slot;
  return fmt::format("{}(unpacked<{}>({}))", type_name(integers_.type(id)),
                     type_name(plan_.graph.traits(id).type), slot);
}

std::string Expressions::from_total(ValueId id, const std::string& total) const {
  return fmt::format(fmt::runtime(plan_.graph.is_integer(id) ? "{}(math::bits_of({}))" : "{}({})"),
                     type_name(integers_.type(id)), total);
}

// The code for each value that reaches the phase ready-made.
void Expressions::name_given_values() {
  const auto add = [&](const std::vector<ValueId>& values, const char* array, auto convert) {
    for (std::size_t k = 0; k < values.size(); ++k)
      given_[values[k]] = (this->*convert)(values[k], fmt::format("in.{}[{}]", array, k));
  };
  add(phase_.inputs, "own", &Expressions::from_slot);
  add(phase_.neighbours, "neighbour", &Expressions::from_slot);
  add(phase_.scattered, "scattered", &Expressions::from_total);
  add(phase_.rings, "ring", &Expressions::from_total);
  for (const ValueId ring : phase_.rings)
    if (const int axis = plan_.graph[ring].depth; plan_.part && plan_.part->is_cut(axis))
      given_[ring] = from_total(
          ring, fmt::format("now.part.ring<{}>({}, stored)", axis, plan_.cut_ring_results_before(ring)));
  add(plan_.summaries, "total", &Expressions::from_total);
}

// The counter of a value's repeat.
std::string Expressions::pass_of(const Value& value) const {
  const auto cycle = plan_.cycle_levels.find(value.index);
  return cycle == plan_.cycle_levels.end() ? fmt::format("pass{}", value.index)
                                           : fmt::format("now.passes.of[{}]", cycle->second);
}

std::string Expressions::gather(const Value& value) const {
  const auto slot = std::ranges::find(phase_.inputs, value.args[0]) - phase_.inputs.begin();
  std::array<std::string, 3> place{"0", "0", "0"};
  for (int axis = 0; axis < plan_.size.dimensions; ++axis)
    place.at(axis) = fmt::format(
        fmt::runtime(value.offsets.empty() && !plan_.graph.is_integer(value.args[1 + axis])
                         ? "math::coordinate({}, extent.{}, {})"
                         : "Coord(math::integer::coordinate({}, extent.{}, {}))"),
        value.offsets.empty() ? shown(value.args[1 + axis])
                              : fmt::format("node.at.{} + {}LL", "xyz"[axis], value.offsets[0][axis]),
        "xyz"[axis], plan_.boundary.at(axis).wraps());
  return fmt::format("read_at(Constant<{}>{{}}, Vec{{{}, {}, {}}})",
                     std::ranges::find(phase_.gathered_slots, slot) - phase_.gathered_slots.begin(), place[0],
                     place[1], place[2]);
}

std::string Expressions::random(ValueId id) const {
  const Value& value = plan_.graph[id];
  return fmt::format("math::{}<Real>(math::draw(now.seed, node.copy, node.id, {}, {}, {}))",
                     name_of(value.op), value.number == 0 ? "now.round" : "0", value.index,
                     value.args.empty() ? "0" : name(value.args[0]));
}

}  // namespace torus
