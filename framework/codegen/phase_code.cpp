#include "codegen/phase_code.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "codegen/expressions.hpp"
#include "codegen/plain/text.hpp"
#include "codegen/scopes.hpp"

namespace torus {
namespace {

std::string slots_code(const Types& types) {
  std::string text;
  for (const ValueType type : types)
    text += fmt::format("{}ValueType::{}", text.empty() ? "" : ", ",
                        std::array{"real", "u8", "i32", "u32", "i64"}.at(static_cast<std::size_t>(type)));
  return "Slots<" + text + ">";
}

class PhaseWriter {
 public:
  PhaseWriter(const Layout& layout, const Numbers& numbers, int index)
      : layout_(layout),
        plan_(*layout.plan),
        graph_(plan_.graph),
        index_(index),
        phase_(plan_.phases[index]),
        work_(plan_.work_of(index)),
        code_(plan_, layout.math, numbers, phase_),
        scopes_(graph_, work_, plan_.results_of(index), [this](ValueId id) { return code_.is_given(id); }) {}

  std::string write() {
    out_.line("template <>");
    out_.open("struct Phase<{}> {{", index_);
    write_facts();
    out_.line("template <class Effects, class ReadAt, class Functions>");
    out_.open(
        "TORUS_INLINE static void run(const Node& {}, Moment now, const Inputs& in, Outputs& out, Effects& "
        "effects, ReadAt read_at, Functions& with) {{",
        plan_.part ? "stored" : "node");
    if (plan_.part) out_.line("const Node node = now.part.in_whole(stored);");
    write_scope(Scopes::outermost);
    write_results();
    out_.close();
    out_.close("};\n");
    return out_.unbroken();
  }

 private:
  // How many of those the phases before this one have.
  int earlier(std::vector<Output> Phase::*outputs) const {
    std::size_t count = 0;
    for (int index = 0; index < index_; ++index) count += (plan_.phases[index].*outputs).size();
    return static_cast<int>(count);
  }

  // It may then run twice, so it must neither count nor send. Each use is written out for every node of a
  // thread, which a compiler takes long over.
  bool tries_usual() const {
    constexpr std::int64_t most_written_out = 400;
    const std::int64_t uses =
        std::ranges::count_if(work_, [&](ValueId id) { return code_.has_two_ways(id); });
    const std::int64_t times = layout_.tiling.register_tile.volume() *
                               (layout_.schedule->facts.writes_out_rounds ? layout_.tiling.depth : 1);
    return uses > 0 && uses * times <= most_written_out && layout_.runs_long() && phase_.bins.empty() &&
           phase_.surveys.empty() && phase_.scatters.empty() && phase_.gathered.empty();
  }

  void write_facts() {
    Types fixed = plan_.fixed_types();
    fixed.resize(plan_.fixed_buffers);
    out_.line("using In = {};", slots_code(plan_.input_types(index_)));
    out_.line("using Out = {};", slots_code(plan_.output_types(index_)));
    out_.line("using Fixed = {};", slots_code(fixed));
    std::size_t first_ring = 0;
    for (int index = 0; index < index_; ++index) first_ring += plan_.phases[index].rings.size();
    out_.line("static constexpr int first_ring = {}, rings = {};", first_ring, phase_.rings.size());
    out_.line("static constexpr int inputs = {}, outputs = {}, scattered = {};", phase_.inputs.size(),
              phase_.outputs.size(), phase_.scattered.size());
    out_.line("static constexpr int first_summary = {}, terms = {}, first_histogram = {}, histograms = {};",
              phase_.first_summary, phase_.summaries, earlier(&Phase::bins), phase_.bins.size());
    const bool uses_position = std::any_of(work_.begin(), work_.end(), [&](ValueId id) {
      const Value& leaf = graph_[graph_[id].kind == Kind::anew ? graph_[id].args[0] : id];
      return (leaf.op >= Op::x && leaf.op <= Op::z) || (leaf.kind == Kind::gathered && !leaf.offsets.empty());
    });
    const bool only_figures = index_ == plan_.last_phase() && phase_.outputs.empty() &&
                              phase_.saves.empty() && phase_.surveys.empty() && phase_.bins.empty() &&
                              phase_.checks.empty() && phase_.scattered.empty();
    out_.line("static constexpr bool follows_exchange = {}, awaits_summaries = {};", phase_.follows_exchange,
              !plan_.summaries_before(index_).empty());
    out_.line("static constexpr bool needs_all_nodes = {}, uses_position = {}, has_checks = {};",
              !only_figures, uses_position || plan_.part, !phase_.checks.empty());
    out_.line("static constexpr bool tries_usual = {};", tries_usual());
    std::string surveyed, gathered, passes;
    for (const Output& survey : phase_.surveys) surveyed += fmt::format("{}, ", survey.target);
    for (const int slot : phase_.gathered_slots) gathered += fmt::format("{}, ", slot);
    for (const Cycle& cycle : phase_.cycles) passes += fmt::format("{}, ", cycle.passes);
    out_.line("static constexpr int first_survey = {}, surveys = {}, surveyed_field[] = {{{}0}};",
              earlier(&Phase::surveys), phase_.surveys.size(), surveyed);
    out_.line("static constexpr int gathered = {}, gathered_bytes = {}, gathered_slot[] = {{{}0}};",
              phase_.gathered_slots.size(), plan_.widest_of(phase_.gathered), gathered);
    const Cycle* begun = plan_.cycle_from(index_);
    out_.line("static constexpr int cycles = {}, last_in_cycle = {};", phase_.cycles.size(),
              begun ? begun->last : -1);
    out_.line("static constexpr u32 passes[] = {{{}0}};", passes);
    std::string uses;
    for (int k = 0; k < phase_.first_summary; ++k)
      uses += std::binary_search(work_.begin(), work_.end(), plan_.summaries[k]) ? "true, " : "false, ";
    out_.line("static constexpr bool uses_total[] = {{{}false}};\n", uses);
  }

  void write_scope(int scope) {
    for (const ValueId id : scopes_.values_in(scope)) {
      const int inside = scopes_.inside(id);
      if (graph_[id].kind == Kind::loop) {
        write_loop(id, inside);
      } else if (inside >= 0 && scopes_.cost(inside) + scopes_.cost(inside + 1) >= worth_a_branch) {
        write_branch(id, inside);
      } else if (code_.has_variable(id)) {
        for (int side = 0; inside >= 0 && side < 2; ++side) write_scope(inside + side);
        out_.line("const {} {} = {};", code_.type(id), Expressions::variable(id), code_.definition(id));
      }
    }
  }

  void write_branch(ValueId id, int first_side) {
    const std::vector<ValueId>& args = graph_[id].args;
    out_.line("{} {};", code_.type(id), Expressions::variable(id));
    out_.open("if ({}) {{", code_.truth(args[0]));
    for (int side = 0; side < 2; ++side) {
      write_scope(first_side + side);
      out_.line("{} = {};", Expressions::variable(id), code_.as_for(id, args[1 + side]));
      if (side == 0) out_.reopen("} else {");
    }
    out_.close();
  }

  void write_loop(ValueId id, int body) {
    const Value& loop = graph_[id];
    const int count = static_cast<int>(loop.args.size()) / 2;
    const auto variable = [&](int k) { return Expressions::loop_variable(loop.index, k); };
    const auto type = [&](int k) { return variable_type(loop, k); };
    for (int k = 0; k < count; ++k)
      out_.line("{} {} = {};", type_name(type(k)), variable(k), code_.as_type(type(k), loop.args[1 + k]));
    out_.open("for (u32 pass{0} = 0; pass{0} < u32({1}); ++pass{0}) {{", loop.index,
              code_.real(loop.args[0]));
    write_scope(body);
    for (int k = 0; k < count; ++k)
      out_.line("const auto next{} = {};", k, code_.as_type(type(k), loop.args[1 + count + k]));
    for (int k = 0; k < count; ++k) out_.line("{} = next{};", variable(k), k);
    out_.close();
  }

  // A ghost cell is another rank's node, and counts there.
  std::string unless_ghost(const std::string& value, const char* otherwise) const {
    return plan_.part ? fmt::format("now.part.owns(stored) ? ({}) : {}", value, otherwise) : value;
  }

  const char* neutral_term(ValueId summary) const {
    const bool is_integer = graph_.is_integer(summary);
    switch (static_cast<Reduction>(graph_[summary].index)) {
      case Reduction::minimum: return is_integer ? "i64(~u64{0} >> 1)" : "Real(math::infinity())";
      case Reduction::maximum: return is_integer ? "i64(u64{1} << 63)" : "Real(-math::infinity())";
      default: return is_integer ? "i64(0)" : "Real(0)";
    }
  }

  void write_results() {
    const Types types = plan_.output_types(index_);
    for (std::size_t k = 0; k < phase_.outputs.size(); ++k)
      out_.line("out.next[{}] = packed<Slot>({});", k, code_.as_type(types[k], phase_.outputs[k]));
    int term = 0;
    for (const ValueId summary : plan_.summaries_from(index_)) {
      const ValueType type = graph_.is_integer(summary) ? ValueType::i64 : ValueType::real;
      out_.line("out.term[{}] = packed<Term>({});", term++,
                unless_ghost(code_.as_type(type, graph_[summary].args[0]), neutral_term(summary)));
    }
    for (std::size_t sum = 0; sum < phase_.scatters.size(); ++sum) {
      const Value& shares = graph_[phase_.scatters[sum]];
      for (std::size_t k = 0; k < shares.args.size(); ++k)
        out_.line("effects.share({}, {{{}, {}, {}}}, {});", sum, shares.offsets[k].x, shares.offsets[k].y,
                  shares.offsets[k].z, code_.real(shares.args[k]));
    }
    for (const ValueId check : phase_.checks)
      out_.line("effects.check({});", unless_ghost(code_.real(check), "Real(0)"));
    for (const Output& save : phase_.saves) write_save(save);
    for (std::size_t k = 0; k < phase_.surveys.size(); ++k)
      out_.line("effects.survey({}, {});", earlier(&Phase::surveys) + k,
                code_.shown(phase_.surveys[k].value));
    int histogram = earlier(&Phase::bins);
    for (const Output& bin : phase_.bins)
      out_.line("effects.bin({}, {}, {});", histogram++, bin.target,
                unless_ghost(code_.real(bin.value), "Real(-1)"));
    if (index_ == plan_.last_phase()) write_figures();
  }

  void write_save(const Output& save) {
    int before = 0;
    for (const Output& each : plan_.goals.saves)
      before += each.target < save.target ? plan_.width_of(each.stored_as) : 0;
    out_.line("effects.save({}, {});", before, code_.as_type(save.stored_as, save.value));
  }

  void write_figures() {
    for (std::size_t k = 0; k < plan_.goals.figures.size(); ++k)
      out_.line("effects.figure({}, {});", k, code_.shown(plan_.goals.figures[k]));
    if (plan_.goals.stop) out_.line("out.stop = {};", code_.truth(*plan_.goals.stop));
  }

  static constexpr int worth_a_branch = 8;  // below it, working out both sides is the quicker

  const Layout& layout_;
  const Plan& plan_;
  const Graph& graph_;
  int index_;
  const Phase& phase_;
  std::vector<ValueId> work_;
  Expressions code_;
  Scopes scopes_;
  plain::Text out_;
};

}  // namespace

std::string phase_code(const Layout& layout) {
  const Numbers numbers{find_whole_numbers(*layout.plan), Integers(*layout.plan), layout.holds_integers()};
  std::string text;
  for (int index = 0; index <= layout.plan->last_phase(); ++index)
    text += PhaseWriter(layout, numbers, index).write();
  return text;
}

}  // namespace torus
