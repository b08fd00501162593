#include "codegen/plain/kernel.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "codegen/plain/preamble.hpp"
#include "codegen/plain/statements.hpp"
#include "numerics/exact_sum.hpp"

namespace torus::plain {
namespace {

using Role = Parameter::Role;

// One __global__ function as it is put together.
struct Function {
  std::string name;
  Text position, shared, loads, body, stores;
  std::set<int> parameters;
  std::set<Vec> places;  // of neighbours
  bool is_per_copy = false;
};

class Writer {
 public:
  Writer(const KernelSpec& spec, std::string prefix)
      : spec_(spec),
        plan_(*spec.plan),
        graph_(plan_.graph),
        prefix_(std::move(prefix)),
        in_one_(spec.is_persistent()),
        names_(plan_.field_names),
        code_(plan_, spec.math, names_, out_, [this](ValueId id) { fetch(id); }) {}

  Source write() && {
    begin_function(in_one_ ? "torus_rounds" : "phase_1");
    for (int phase = 0; phase <= plan_.exchanges(); ++phase) {
      compute(phase);
      if (phase == plan_.exchanges()) break;
      send(phase);
      wait(phase);
      receive(phase + 1);
    }
    end_round();
    end_function();

    Text all;
    all.add(definitions(spec_));
    for (const Function& function : functions_) assemble(function, all);
    source_.introduction = introduction(spec_);
    source_.includes = includes(spec_);
    source_.code = all.str();
    return std::move(source_);
  }

 private:
  // Parameters and shared memory.

  std::string use(Function& user, const Parameter& wanted) {
    std::vector<Parameter>& all = source_.parameters;
    auto found = std::ranges::find_if(
        all, [&](const Parameter& each) { return each.role == wanted.role && each.index == wanted.index; });
    if (found == all.end()) {
      found = all.insert(found, wanted);
      if (wanted.role <= Role::scratch) found->name = names_.fresh(wanted.name);
    }
    user.parameters.insert(static_cast<int>(found - all.begin()));
    return found->name + (found->has_sides ? "[side]" : "");
  }
  std::string use(const Parameter& wanted) { return use(functions_.back(), wanted); }
  std::string field_array(Role role, int index, const std::string& name) {
    return use({role, index, name, "Real", "NODES"});
  }
  std::string per_copy(std::int64_t count) const { return std::to_string(count * plan_.copies); }
  std::string copy() const { return plan_.copies > 1 ? "copy" : "0"; }
  std::string of_copy(std::int64_t count) const {
    return plan_.copies > 1 ? fmt::format("copy * {}LL + ", count) : "";
  }
  std::int64_t real_bytes() const { return static_cast<std::int64_t>(bytes_of(plan_.precision)); }
  std::int64_t total_bytes(ValueId id) const {
    return spec_.total_type(id) == "ExactSum" ? sizeof(math::ExactSum) : 8;
  }

  // Each value has up to three arrays of scratch.
  Parameter in_grid(ValueId id) {
    return {Role::scratch, 3 * id,  code_.name_of(id) + "_in_grid",
            "Real",        "NODES", plan_.size.volume() * plan_.copies * real_bytes(),
            in_one_};
  }
  Parameter of_blocks(ValueId id) {
    return {Role::scratch,
            3 * id + 1,
            code_.name_of(id) + "_of_blocks",
            total_type(graph_[id]),
            "BLOCKS",
            blocks() * total_bytes(id),
            in_one_};
  }
  Parameter of_torus(ValueId id) {
    return {Role::scratch, 3 * id + 2,  code_.name_of(id) + "_of_torus",
            "Real",        per_copy(1), plan_.copies * real_bytes()};
  }
  std::int64_t blocks() const { return spec_.placement.tiles().volume() * plan_.copies; }

  std::string shared(const std::string& type, const std::string& wanted, const char* shape,
                     std::int64_t bytes) {
    const auto [entry, is_new] = shared_names_.try_emplace({functions_.size(), wanted});
    if (!is_new) return entry->second;
    entry->second = names_.fresh(wanted);
    functions_.back().shared.line("__shared__ {} {}{};", type, entry->second, shape);
    source_.shared_bytes = std::max(source_.shared_bytes, shared_bytes_ += bytes);
    return entry->second;
  }
  std::string in_block(ValueId id) {
    const std::int64_t bytes = (in_one_ ? 2 : 1) * real_bytes() * spec_.placement.block_threads();
    return shared("Real", code_.name_of(id) + "_in_block", in_one_ ? "[2][THREADS]" : "[THREADS]", bytes) +
           (in_one_ ? "[side]" : "");
  }
  std::string of_warps(ValueId id) {
    return shared(total_type(graph_[id]), code_.name_of(id) + "_of_warps", "[THREADS / 32]",
                  total_bytes(id) * spec_.placement.block_threads() / warp_size);
  }

  std::string place(Vec offset) {
    functions_.back().places.insert(offset);
    if (!place_names_.contains(offset)) place_names_[offset] = names_.fresh(direction_of(offset));
    return place_names_[offset];
  }

  void fetch(ValueId id) {
    const Value& value = graph_[id];
    const std::string name = code_.name_of(id);
    Text& loads = functions_.back().loads;
    if (value.kind == Kind::state) {
      loads.line("{}Real {} = {}[me.node];", in_one_ ? "" : "const ", name,
                 field_array(Role::state, value.index, "all_" + name));
    } else if (value.kind == Kind::fixed) {
      const std::string& words = plan_.constants[value.index].text;
      loads.line("const Real {} = {}[me.node];{}", name,
                 field_array(Role::constant, value.index, "all_" + name),
                 words.empty() ? "" : "  // " + words + ", worked out before the rounds");
    } else if (value.kind == Kind::summary) {
      loads.line("const Real {} = {}[{}];", name, use(of_torus(id)), copy());
    } else {
      store_for_later(id, declared_in_.at(id));
      loads.line("const Real {} = {}[me.node];", name, use(in_grid(id)));
    }
  }

  void store_for_later(ValueId id, std::size_t function) {
    if (!stored_.insert(id).second) return;
    Function& writer = functions_[function];
    writer.stores.line("if (has_node) {}[me.node] = {};", use(writer, in_grid(id)), code_.name_of(id));
  }

  // The steps of a round.

  void heading(const char* text) {
    out_.gap();
    out_.line("// {}", text);
  }

  void compute(int index) {
    const Phase& phase = plan_.phases[index];
    const Text before = out_;
    heading("COMPUTE");
    const std::size_t empty = out_.unbroken().size();
    code_.write_lines(index);
    for (const ValueId check : phase.checks)
      out_.line("if (has_node && !math::is_finite({})) *{} = 1;", code_.real(check),
                use({Role::failed, 0, "failed", "unsigned", "1"}));
    for (const Output& save : phase.saves)
      out_.line("if (has_node) {}[me.node] = {};", field_array(Role::saved, save.target, "saved"),
                code_.real(save.value));
    for (const Output& each : phase.surveys)
      out_.line("survey(&{}[{}], has_node, {}, me.node);",
                use({Role::surveys, 0, "surveys", "math::FieldSurvey", "1"}), each.target,
                code_.real(each.value));
    for (const Output& bin : phase.bins)
      out_.line("if (has_node && {0} >= 0) atomicAdd(&{1}[{2}{3} + int({0})], 1ULL);",
                code_.variable(bin.value),
                use({Role::bins, 0, "bins", "unsigned long long", per_copy(plan_.goals.bin_count)}),
                of_copy(plan_.goals.bin_count), bin.target);
    // What neighbours and summaries will take has a variable, which the next steps name.
    for (const ValueId id :
         index < plan_.exchanges() ? plan_.phases[index + 1].neighbours : std::vector<ValueId>{})
      code_.variable(graph_[id].args[0]);
    for (const ValueId id : summaries_of(index)) code_.real(graph_[id].args[0]);
    if (out_.unbroken().size() == empty) out_ = before;
  }

  std::vector<ValueId> summaries_of(int index) const {
    const auto first = plan_.summaries.begin() + plan_.phases[index].first_summary;
    return {first, first + plan_.phases[index].summaries};
  }

  void send(int index) {
    heading(in_one_ ? "SEND"
                    : "SEND: registers and shared memory end with the kernel, so all goes to global memory");
    const bool is_global = !spec_.transport->routes.shared || !in_one_;
    std::set<ValueId> sent;
    for (const ValueId id :
         spec_.without.transport ? std::vector<ValueId>{} : plan_.phases[index + 1].neighbours) {
      const ValueId value = graph_[id].args[0];
      const Vec offset = graph_[id].offsets[0];
      if (!is_global) {
        out_.line("if (has_node) send({}, me, {}, {}, {});", code_.real(value),
                  place({-offset.x, -offset.y, -offset.z}), in_block(value), use(in_grid(value)));
      } else if (in_one_ && sent.insert(value).second) {
        out_.line("if (has_node) send({}, me, {});", code_.real(value), use(in_grid(value)));
      } else if (!in_one_ && stored_.insert(value).second) {
        out_.line("if (has_node) {}[me.node] = {};", use(in_grid(value)), code_.real(value));
      }
    }
    for (const ValueId id : spec_.without.summary ? std::vector<ValueId>{} : summaries_of(index))
      out_.line("send_term(has_node, {}, {}, {});", code_.real(graph_[id].args[0]), of_warps(id),
                use(of_blocks(id)));
  }

  void wait_for_grid() {
    if (spec_.without.waiting)
      return out_.line("asm volatile(\"\" ::: \"memory\");  // left out, to time the rest");
    out_.line("cooperative_groups::this_grid().sync();");
    out_.line("__syncwarp();  // brings the warp's lanes back into step, or shuffles would be slow");
  }

  void wait(int index) {
    if (in_one_) {
      heading("WAIT until every thread of every block has come this far");
      return wait_for_grid();
    }
    end_function();
    if (!spec_.without.summary && !summaries_of(index).empty()) summarise_in_own_kernel(index);
    begin_function(fmt::format("phase_{}", index + 2));
  }

  void summarise_in_own_kernel(int index) {
    begin_function(fmt::format("summarise_{}", index + 1));
    functions_.back().is_per_copy = true;
    heading(plan_.copies > 1 ? "SUMMARISE: one block for each copy totals what that copy's blocks sent"
                             : "SUMMARISE: one block totals what all blocks sent");
    for (const ValueId id : summaries_of(index)) {
      const std::string total = names_.fresh("total");
      out_.line("{0} {1} = {0}();", total_type(graph_[id]), total);
      out_.line("for (int block = threadIdx.x; block < TILES; block += THREADS) {}.merge({}[{}block]);",
                total, use(of_blocks(id)), plan_.copies > 1 ? "blockIdx.x * TILES + " : "");
      out_.line("{0} = block_total({0}, {1});", total, of_warps(id));
      out_.line("if (threadIdx.x == 0) {}[blockIdx.x] = math::{}({});", use(of_torus(id)),
                plan_.precision == Precision::f32 ? "to_float" : "to_double", total);
      code_.take_as_declared(id);
    }
    end_function();
  }

  void receive(int index) {
    const std::vector<ValueId>& neighbours = plan_.phases[index].neighbours;
    const NearRoutes routes = spec_.without.transport ? NearRoutes{} : spec_.transport->routes;
    if (!neighbours.empty()) heading("RECEIVE");
    if (!in_one_ && routes.shared && !neighbours.empty()) {
      std::set<ValueId> values;
      for (const ValueId id : neighbours) values.insert(graph_[id].args[0]);
      for (const ValueId id : values) out_.line("{}[threadIdx.x] = {};", in_block(id), code_.real(id));
      out_.line("__syncthreads();  // waits for the block's other threads");
    }
    for (const ValueId id : neighbours) {
      const ValueId value = graph_[id].args[0];
      std::vector<std::string> arguments;
      if (routes.shuffle || spec_.without.transport) arguments.push_back(code_.real(value));
      if (!spec_.without.transport) {
        if (routes.shared) arguments.emplace_back("me");
        arguments.push_back(place(graph_[id].offsets[0]));
        if (routes.shared) arguments.push_back(in_block(value));
        arguments.push_back(use(in_grid(value)));
      }
      out_.line("const Real {} = {}({});", code_.name_of(id), spec_.without.transport ? "" : "receive",
                fmt::join(arguments, ", "));
      code_.take_as_declared(id);
    }
    if (!in_one_ && !spec_.without.summary) return;
    if (!summaries_of(index - 1).empty()) heading("SUMMARISE");
    for (const ValueId id : summaries_of(index - 1)) {
      out_.line("const Real {} = {};", code_.name_of(id),
                spec_.without.summary ? "1"
                                      : fmt::format("receive_total({}{})", use(of_blocks(id)),
                                                    plan_.copies > 1 ? " + copy * TILES" : ""));
      code_.take_as_declared(id);
    }
  }

  void end_round() {
    const Goals& goals = plan_.goals;
    const std::string first_node = "blockIdx.x % TILES == 0 && threadIdx.x == 0";
    for (std::size_t k = 0; k < goals.figures.size(); ++k)
      out_.line("if ({}) {}[{}{}] = {};", first_node,
                use({Role::records, 0, "records", "double", per_copy(std::ssize(goals.figures))}),
                of_copy(std::ssize(goals.figures)), k, code_.real(goals.figures[k]));
    for (const std::string& text : code_.lines_elsewhere(false))
      out_.line("// {}  (left out of these rounds)", text);
    leave_fields();
    if (goals.stop) {
      heading("A copy in which `until` holds keeps its old state, and so repeats this round from now on");
      code_.variable(*goals.stop);
      out_.line("if ({} && {}) stopped_in[{}] = round;", code_.truth(*goals.stop), first_node, copy());
    }
    if (!goals.state.empty()) heading("The next round starts from these");
    std::vector<std::string> next;
    for (const ValueId value : goals.state) {
      next.push_back(code_.real(value));
      // An assignment below must not change what a later one reads.
      if (!in_one_ || goals.state.size() == 1 ||
          (graph_[value].kind != Kind::state && code_.is_declared(value)))
        continue;
      const std::string name = names_.fresh("new_" + names_.of_field(plan_.carried[next.size() - 1]));
      out_.line("const Real {} = {};", name, std::exchange(next.back(), name));
    }
    for (int slot = 0; slot < std::ssize(next); ++slot) {
      const std::string& field = names_.of_field(plan_.carried[slot]);
      if (in_one_) out_.line("{} = {};", code_.real(plan_.phases[0].inputs[slot]), next[slot]);
      Text& text = in_one_ ? functions_.back().stores : out_;
      const std::string value = in_one_ ? field : next[slot];
      text.line("if (has_node) {}[me.node] = {};", field_array(Role::state, slot, "all_" + field), value);
      text.line("if (has_node && !math::is_finite({})) *{} = 1;", value,
                use({Role::failed, 0, "failed", "unsigned", "1"}));
    }
    if (in_one_ && goals.stop) out_.line("stopped = {};", code_.truth(*goals.stop));
    if (in_one_ && plan_.exchanges() == 0 &&
        (!goals.saves.empty() || !goals.figures.empty() || !goals.bins.empty())) {
      heading("WAIT, or the compiler would run only the last round");
      wait_for_grid();
    }
  }

  // Those that the state does not hold.
  void leave_fields() {
    const std::vector<bool> is_live = plan_.needed();
    bool is_first = true;
    for (const int field : plan_.written) {
      const ValueId value = plan_.fields[field].value();
      const auto slot = std::ranges::find(plan_.carried, field) - plan_.carried.begin();
      if (!is_live[value] || (slot < std::ssize(plan_.goals.state) && plan_.goals.state[slot] == value))
        continue;
      if (std::exchange(is_first, false))
        heading("The other fields are stored only if the host passes an array for them");
      out_.line("if (has_node && {0}{1}) {0}[me.node] = {2};",
                field_array(Role::last, field, "last_" + names_.of_field(field)),
                in_one_ ? " && turn == rounds - 1" : "", code_.real(value));
    }
  }

  // Functions.

  void begin_function(const std::string& name) {
    functions_.push_back({prefix_ + name});
    shared_bytes_ = 0;
  }

  void end_function() {
    Function& function = functions_.back();
    if (!function.is_per_copy) write_position(function);
    function.body = std::exchange(out_, {});
    for (const ValueId id : code_.end_kernel()) declared_in_.try_emplace(id, functions_.size() - 1);
  }

  void write_position(Function& function) {
    const int dimensions = plan_.size.dimensions;
    Text& out = function.position;
    const auto coordinates = [&](Vec offset) {
      std::string text = plan_.copies > 1 ? "copy, " : "";
      for (int axis = 0; axis < dimensions; ++axis)
        text += fmt::format(
            "{}{}{}", axis > 0 ? ", " : "", "xyz"[axis],
            offset[axis] == 0 ? ""
                              : fmt::format(" {} {}", offset[axis] > 0 ? '+' : '-', std::abs(offset[axis])));
      return text;
    };
    out.line(fmt::runtime(plan_.copies > 1
                              ? "const Index tile = blockIdx.x % TILES, copy = blockIdx.x / TILES;"
                              : "const Index tile = blockIdx.x;"));
    out.line("const Index x = tile % TILES_X * TILE_WIDTH + threadIdx.x % TILE_WIDTH;");
    if (dimensions == 2) out.line("const Index y = tile / TILES_X * TILE_HEIGHT + threadIdx.x / TILE_WIDTH;");
    if (dimensions == 3) {
      out.line(
          "const Index y = tile / TILES_X % TILES_Y * TILE_HEIGHT + threadIdx.x / TILE_WIDTH % TILE_HEIGHT;");
      out.line(
          "const Index z = tile / (TILES_X * TILES_Y) * TILE_DEPTH + threadIdx.x / (TILE_WIDTH * "
          "TILE_HEIGHT);");
    }
    const Vec tile = spec_.placement.threads;
    out.line(
        "// Tiles may overhang the torus. Threads without a node still run, since shuffles and waits need "
        "them all.");
    out.line("const bool has_node = {}{};",
             std::array{"x < WIDTH", "x < WIDTH && y < HEIGHT", "x < WIDTH && y < HEIGHT && z < DEPTH"}.at(
                 dimensions - 1),
             tile.volume() % warp_size == 0 ? "" : fmt::format(" && threadIdx.x < {}", tile.volume()));
    out.line("const Place me = place_of({});", coordinates({}));
    // Opposite neighbours share a line.
    for (const Vec offset : function.places) {
      const auto of = [&](Vec each) {
        return fmt::format("{} = place_of({})", place_names_.at(each), coordinates(each));
      };
      const Vec opposite{-offset.x, -offset.y, -offset.z};
      if (!function.places.contains(opposite)) {
        out.line("const Place {};", of(offset));
      } else if (offset < opposite) {
        out.line("const Place {}, {};", of(offset), of(opposite));
      }
    }
    if (code_.uses("id"))
      out.line("const Index id = me.node{};",
               plan_.copies > 1 ? fmt::format(" % (NODES / {})", plan_.copies) : "");
    if (code_.uses("seed")) use({Role::seed, 0, "seed", "unsigned long long"});
    if (in_one_) use({Role::rounds, 0, "rounds", "int"});

    counts_rounds_ = code_.uses("round") || plan_.goals.stop;
    if (!counts_rounds_) return;
    use({Role::round, 0, "first_round", "unsigned long long"});
    if (!plan_.has_until) return out.line("unsigned long long round = first_round;");
    use({Role::stopped_in, 0, "stopped_in", "unsigned long long", per_copy(1)});
    out.line("bool stopped = stopped_in[{0}] != 0 && stopped_in[{0}] <= first_round;  // `until` has held",
             copy());
    out.line("unsigned long long round = stopped ? stopped_in[{}] : first_round;", copy());
  }

  void assemble(const Function& function, Text& out) {
    const int threads = spec_.placement.block_threads();
    Launch launch{{function.name, function.is_per_copy ? plan_.copies : blocks(), threads, 0,
                   in_one_ && !spec_.without.waiting},
                  {function.parameters.begin(), function.parameters.end()},
                  function.is_per_copy};
    std::ranges::stable_sort(launch.parameters, {},
                             [&](int number) { return source_.parameters[number].role; });
    std::vector<std::string> declarations;
    for (const int number : launch.parameters) {
      const Parameter& each = source_.parameters[number];
      declarations.push_back(each.has_sides
                                 ? fmt::format("{} {}[2][{}]", each.type, each.name, each.count)
                                 : fmt::format("{}{}{} {}", each.role == Role::constant ? "const " : "",
                                               each.type, each.count.empty() ? "" : "*", each.name));
    }
    const std::vector<std::string> starts = code_.lines_elsewhere(true);
    const char* earlier = starts.empty() ? "" : " It has already worked out:";
    out.gap();
    if (in_one_) {
      out.line("// The host starts BLOCKS blocks of THREADS threads, once for all the rounds.{}", earlier);
    } else if (source_.launches.empty()) {
      out.line(
          "// In each round the host starts the kernels below in turn, on BLOCKS blocks of THREADS "
          "threads.{}",
          earlier);
    } else {
      out.line("// WAIT: a kernel starts only when every thread of the one before it has ended.");
    }
    for (const std::string& text : source_.launches.empty() ? starts : std::vector<std::string>{})
      out.line("//   {}", text);
    // The second bound makes the compiler leave registers for all the blocks that must share a processor.
    out.line("extern \"C\" __global__ void __launch_bounds__(THREADS{})",
             in_one_ && spec_.blocks_per_sm > 1 ? fmt::format(", {}", spec_.blocks_per_sm) : "");
    out.open("{}({}) {{", function.name, fmt::join(declarations, ", "));
    for (const Text* part : {&function.position, &function.shared, &function.loads})
      out.add(part->unbroken());
    out.gap();
    if (in_one_) {
      out.open("for (int turn = 0; turn < rounds; ++turn{}) {{", !counts_rounds_   ? ""
                                                                 : plan_.has_until ? ", round += !stopped"
                                                                                   : ", ++round");
      if (function.body.unbroken().find("[side]") != std::string::npos) {
        out.line(
            "// Rounds take turns at two sets of arrays, or a quick thread would overwrite what a slow one "
            "needs.");
        out.line("const int side = turn % 2;");
        out.gap();
      }
    }
    out.add(function.body.unbroken());
    if (in_one_) out.close();
    out.add(function.stores.unbroken());
    out.close();
    source_.launches.push_back(std::move(launch));
  }

  const KernelSpec& spec_;
  const Plan& plan_;
  const Graph& graph_;
  std::string prefix_;
  bool in_one_;  // one kernel runs all the rounds
  Names names_;
  Text out_;  // the body of the present function
  Statements code_;

  Source source_;
  std::vector<Function> functions_;
  std::map<ValueId, std::size_t> declared_in_;  // the first function that had the value
  std::set<ValueId> stored_;                    // for later kernels
  std::map<std::pair<std::size_t, std::string>, std::string> shared_names_;
  std::map<Vec, std::string> place_names_;
  std::int64_t shared_bytes_ = 0;  // of the present function
  bool counts_rounds_ = false;
};

}  // namespace

Source write_kernel(const KernelSpec& spec, const std::string& prefix) {
  return Writer(spec, prefix).write();
}

}  // namespace torus::plain
