// One thread's interpreter. It takes a chunk of nodes at a time, so that the cost of choosing an operation is
// shared among them.
#pragma once

#include <algorithm>
#include <bitset>
#include <map>
#include <memory>
#include <vector>

#include "backends/reference/recipes.hpp"
#include "core/interrupt.hpp"
#include "core/limits.hpp"
#include "engine/job.hpp"
#include "language/evaluate.hpp"

namespace torus::reference {

// Consecutive nodes of one copy.
struct Chunk {
  static constexpr std::int64_t most_nodes = 1024;

  std::int64_t copy = 0, first_id = 0, nodes = 0;
  std::int64_t first_index = 0;  // into an array over all copies
  std::uint64_t round = 0;
};

// A value for each node of each copy. Once filled it never changes, so it can be shared.
template <class Real>
using Array = std::shared_ptr<Real[]>;

// What is known of the whole torus.
template <class Real>
struct Whole {
  std::vector<Array<Real>> fields;                // null where not stored
  std::map<ExprId, Array<Real>> for_neighbours;   // by the neighbour's argument
  std::map<ExprId, std::vector<Real>> summaries;  // a value per copy
};

template <class Real>
class Worker {
 public:
  Worker(const Job& job, const Recipes& recipes)
      : job_(job),
        program_(job.program),
        recipes_(recipes),
        stride_(std::min(Chunk::most_nodes, program_.nodes())),
        slots_(recipes.slots() * stride_),
        own_fields_(program_.fields.size() * stride_) {}

  void begin(const Whole<Real>& whole, const Chunk& chunk) {
    whole_ = &whole;
    chunk_ = chunk;
    written_.reset();
  }

  // Only this worker sees what the step writes. Ctrl-C cuts a repeat short, so the caller must then drop the
  // result.
  void run(const Step& step, std::uint64_t round, math::u64 pass = 0) {
    const Real* values = evaluate(step.value, round, pass);
    if (step.field >= 0) {
      std::copy_n(values, chunk_.nodes, &own_fields_[step.field * stride_]);
      written_.set(step.field);
      return;
    }
    const auto passes = static_cast<math::u32>(values[0]);
    for (math::u32 k = 0; k < passes && !interrupted(); ++k)
      for (const Step& inner : step.body) run(inner, round, math::repeat_pass(pass, k));
  }

  // Valid until the next evaluation.
  const Real* evaluate(ExprId root, std::uint64_t round, math::u64 pass = 0) {
    const std::vector<Instruction>& instructions = recipes_.of(root).instructions;
    for (const Instruction& instruction : instructions) {
      if (is_arithmetic(program_.expressions[instruction.id].op)) {
        compute(instruction);
      } else {
        fetch(instruction, round, pass);
      }
    }
    return slot(instructions.back().result);
  }

  const Real* field(int index) const {
    const bool own = written_[index] || !whole_->fields[index];
    return own ? &own_fields_[index * stride_] : whole_->fields[index].get() + chunk_.first_index;
  }

 private:
  Real* slot(int index) { return &slots_[index * stride_]; }

  void compute(const Instruction& instruction) {
    Real* out = slot(instruction.result);
    const Real *a = slot(instruction.args[0]), *b = slot(instruction.args[1]), *c = slot(instruction.args[2]);
    with_operation<Real>(program_.expressions[instruction.id].op, [&, nodes = chunk_.nodes](auto operation) {
      for (std::int64_t k = 0; k < nodes; ++k) out[k] = operation(a[k], b[k], c[k]);
    });
  }

  void fetch(const Instruction& instruction, std::uint64_t round, math::u64 pass) {
    const Expr& expr = program_.expressions[instruction.id];
    Real* out = slot(instruction.result);
    const auto for_each_id = [&](auto value_at) {
      for (std::int64_t k = 0; k < chunk_.nodes; ++k)
        out[k] = static_cast<Real>(value_at(chunk_.first_id + k));
    };
    const auto bits = [&](std::int64_t id) {
      return math::draw(job_.seed, chunk_.copy, id, round, expr.index, pass);
    };
    switch (expr.op) {
      case Op::number: std::fill_n(out, chunk_.nodes, static_cast<Real>(expr.number)); break;
      case Op::field: std::copy_n(field(expr.index), chunk_.nodes, out); break;
      case Op::loaded: std::copy_n(loaded(expr.index), chunk_.nodes, out); break;
      case Op::uniform: for_each_id([&](std::int64_t id) { return math::uniform<Real>(bits(id)); }); break;
      case Op::normal: for_each_id([&](std::int64_t id) { return math::normal<Real>(bits(id)); }); break;
      case Op::neighbour: gather(expr, out); break;
      case Op::sum:
      case Op::minimum:
      case Op::maximum:
      case Op::count:
        std::fill_n(out, chunk_.nodes, whole_->summaries.at(instruction.id)[chunk_.copy]);
        break;
      case Op::whole_modulo:
      case Op::whole_bit: {
        const Op leaf = program_.expressions[expr.args[0]].op;
        const double by = program_.expressions[expr.args[1]].number;
        for_each_id(
            [&](std::int64_t id) { return apply_whole<Real>(expr.op, coordinate(leaf, id, round), by); });
        break;
      }
      default: for_each_id([&](std::int64_t id) { return coordinate(expr.op, id, round); });
    }
  }

  std::int64_t coordinate(Op leaf, std::int64_t id, std::uint64_t round) const {
    const Vec& sides = program_.size.sides;
    switch (leaf) {
      case Op::x: return id % sides.x;
      case Op::y: return id / sides.x % sides.y;
      case Op::z: return id / (sides.x * sides.y);
      case Op::round: return static_cast<std::int64_t>(round);
      case Op::copy: return chunk_.copy;
      default: return id;
    }
  }

  const double* loaded(int index) const {
    const Field& data = *job_.loaded.at(index);
    return data.values.data() + (data.copies == 1 ? chunk_.first_id : chunk_.first_index);
  }

  void gather(const Expr& neighbour, Real* out) const {
    const Vec& sides = program_.size.sides;
    const Real* torus = whole_->for_neighbours.at(neighbour.args[0]).get() + chunk_.copy * program_.nodes();
    for (std::int64_t done = 0; done < chunk_.nodes;) {
      const auto here = [&](Op axis) { return coordinate(axis, chunk_.first_id + done, 0); };
      const Vec reader{here(Op::x), here(Op::y), here(Op::z)};
      Vec from;
      for (int axis = 0; axis < 3; ++axis)
        from[axis] = ((reader[axis] + neighbour.offset[axis]) % sides[axis] + sides[axis]) % sides[axis];
      // Up to the end of the chunk, of the readers' row, or of the row that they read.
      const std::int64_t length = std::min({chunk_.nodes - done, sides.x - reader.x, sides.x - from.x});
      std::copy_n(torus + from.x + sides.x * (from.y + sides.y * from.z), length, out + done);
      done += length;
    }
  }

  const Job& job_;
  const Program& program_;
  const Recipes& recipes_;
  std::int64_t stride_;
  std::vector<Real> slots_, own_fields_;
  std::bitset<limits::fields> written_;
  const Whole<Real>* whole_ = nullptr;
  Chunk chunk_;
};

}  // namespace torus::reference
