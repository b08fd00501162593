#include "codegen/kernel_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>
#include <set>

#include "codegen/phase_code.hpp"
#include "codegen/plain/kernel.hpp"
#include "core/resources.hpp"

namespace torus {
namespace {

void paste_headers(std::string_view text, std::set<std::string_view>& pasted, std::string& out) {
  constexpr std::string_view directive = "#include \"";
  while (!text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    text.remove_prefix(line.size());
    if (!line.starts_with(directive)) {
      if (!line.starts_with("#pragma once")) out += line;
      continue;
    }
    const std::string_view name =
        line.substr(directive.size(), line.find('"', directive.size()) - directive.size());
    if (!pasted.insert(name).second) continue;
    out += fmt::format("\n// ======== {} ========\n", name);
    paste_headers(resources().at(name), pasted, out);
    out += fmt::format("// ======== end of {} ========\n", name);
  }
}

std::string include(std::string_view header) { return fmt::format("#include \"{}\"\n", header); }
std::string in_namespace(const std::string& code) {
  return "\nnamespace torus::kernel {\n\n" + code + "\n}\n";
}
std::string braces(Vec v) { return fmt::format("{{{}, {}, {}}}", v.x, v.y, v.z); }

std::string number_types(const KernelSpec& spec) {
  // Tiles overhang the torus and hold 2^16 nodes at most, so half the range is margin enough.
  const bool is_small = spec.stride() < std::int64_t{1} << 31;
  const Vec sides = spec.placement.extent;
  return fmt::format("using Real = {};\nusing Coord = {};\nusing Index = {};\n",
                     spec.plan->precision == Precision::f32 ? "float" : "double",
                     std::max({sides.x, sides.y, sides.z}) < 1 << 30 ? "int" : "long long",
                     is_small ? "unsigned" : "unsigned long long");
}

std::string model_constants(const KernelSpec& spec) {
  const Plan& plan = *spec.plan;
  std::size_t most_reads = 0;
  int most_terms = 0;
  for (const Phase& phase : plan.phases) {
    most_reads = std::max(most_reads, phase.reads.size());
    most_terms = std::max(most_terms, phase.summaries);
  }
  return fmt::format(
      "// The model.\n"
      "constexpr Vec extent = {};\nconstexpr u32 copies = {};\n"
      "constexpr int exchanges = {}, stages = {};\n"
      "constexpr int slots = {}, scatter_slots = {}, fixed_buffers = {};\n"
      "constexpr int most_reads = {}, most_terms = {}, summary_count = {};\n"
      "constexpr int figure_count = {}, survey_count = {}, histogram_count = {}, bin_count = {};\n"
      "constexpr bool can_stop = {};\n",
      braces(plan.size.sides), plan.copies, plan.exchanges(),
      plan.exchanges() + (spec.repeats_rounds && plan.exchanges() > 0 ? 2 : 1), plan.slots(),
      plan.scatter_slots(), plan.fixed_buffers, most_reads, most_terms, plan.summaries.size(),
      plan.goals.figures.size(), plan.goals.surveys.size(), plan.goals.bins.size(), plan.goals.bin_count,
      plan.goals.stop.has_value());
}

std::string layout_constants(const KernelSpec& spec) {
  const Placement& placement = spec.placement;
  const std::string common = fmt::format(
      "\n// How it runs.\nconstexpr u32 members = {}, blocks = {};\nconstexpr bool is_persistent = {};\n",
      spec.members, spec.blocks, spec.is_persistent());
  if (spec.skeleton == Skeleton::cpu)
    return common + fmt::format("constexpr int cpu_threads = {};\n", spec.cpu_threads);
  // Two rounds at a time make the boards' alternating sides constants, which pays only for short rounds.
  const bool is_short = spec.plan->graph.size() < 200 && spec.plan->summaries.empty();
  return common + fmt::format(
                      "constexpr Vec threads = {}, patch = {}, rim = {};\n"
                      "constexpr int halo = {}, teams = {}, blocks_per_sm = {}, round_unrolling = {};\n"
                      "constexpr bool is_resident = {}, every_link_is_far = {}, summary_is_global = {}, "
                      "bypass_l1 = {};\n"
                      "constexpr bool with_waiting = {}, with_transport = {}, with_summary = {};\n"
                      "constexpr bool summary_does_the_waiting = {}, marches = {};\n"
                      "constexpr int window_rows = {}, round_lag = {}, mail_sides = {};\n"
                      "constexpr i64 hop_count = {};\nconstexpr u64 shared_bytes = {}, global_bytes = {};\n",
                      braces(placement.threads), braces(placement.patch), braces(placement.rim),
                      placement.halo, placement.teams, spec.blocks_per_sm, is_short ? 2 : 1,
                      spec.skeleton == Skeleton::resident, spec.transport->every_link_is_far(),
                      spec.summary->tally == Tally::per_copy, spec.bypass_l1, !spec.without.waiting,
                      !spec.without.transport, !spec.without.summary, spec.pushes_summaries(),
                      spec.skeleton == Skeleton::march, spec.window_rows(), spec.round_lag(),
                      spec.mail_sides(), spec.hop_count(), spec.shared_bytes, spec.global_bytes);
}

// An empty table gets one blank entry, since C++ has no arrays of length 0.
template <class Item, class Print>
std::string table(std::string_view declaration, const std::vector<Item>& items, Print print) {
  std::string entries;
  for (const Item& item : items) entries.append(entries.empty() ? "" : ", ").append(print(item));
  return fmt::format("  static constexpr {}[{}] = {{{}}};\n", declaration,
                     std::max<std::size_t>(1, items.size()), entries);
}

std::string stencil_code(std::string_view name, std::size_t number, const Stencil& stencil) {
  const auto row = [](const Row& r) { return fmt::format("{{{}, {}}}", r.slot, r.cell); };
  const auto read = [](const NeighbourRead& r) {
    return fmt::format("{{{}, {}}}", r.slot, braces(r.offset));
  };
  const auto ghost = [](const Ghost& g) {
    return fmt::format("\n      {{{}, {}, {}, {:#x}, {}, {}, {}, {}, {}, {}}}", g.slot, braces(g.position),
                       g.cell, g.readers, g.only_waits, g.by_shuffle, g.by_shared, g.by_far, g.shared_row,
                       g.far_row);
  };
  return fmt::format(
             "\ntemplate <>\nstruct {}<{}> {{\n  static constexpr Vec radius = {};\n"
             "  static constexpr int read_count = {}, ghost_count = {}, shared_row_count = {}, far_row_count "
             "= {};\n"
             "  static constexpr int far_values = {}, row_reach = {};\n",
             name, number, braces(stencil.radius), stencil.reads.size(), stencil.ghosts.size(),
             stencil.shared_rows.size(), stencil.far_rows.size(), stencil.far_values, stencil.row_reach) +
         table("Read reads", stencil.reads, read) + table("Ghost ghosts", stencil.ghosts, ghost) +
         table("int sources", stencil.sources, [](int source) { return std::to_string(source); }) +
         table("Row shared_rows", stencil.shared_rows, row) + table("Row far_rows", stencil.far_rows, row) +
         "};\n";
}

std::string exchange_code(const KernelSpec& spec) {
  std::string code;
  for (std::size_t phase = 0; phase < spec.stencils.size(); ++phase)
    code += stencil_code("Stencil", phase, spec.stencils[phase]);
  for (std::size_t axis = 0; axis < 3 && spec.summarises_by_hops(); ++axis)
    code += stencil_code("Ring", axis, spec.rings.at(axis));
  for (std::size_t k = 0; k < spec.plan->summaries.size(); ++k)
    code += fmt::format("\ntemplate <>\nstruct Summarised<{}> {{\n  using Total = math::{};\n}};\n", k,
                        spec.total_type(spec.plan->summaries[k]));
  return code;
}

std::string platform_code(const KernelSpec& spec, Platform platform) {
  if (platform == Platform::cpu) return "";
  if (platform == Platform::emulated) return include("kernels/platform/emulated.cuh");
  const std::string cluster =
      spec.sync->launch == Launch::cluster ? fmt::format(" __cluster_dims__({})", spec.members) : "";
  return "#define TORUS_CLUSTER" + cluster + "\n" + include("kernels/platform/cuda.cuh");
}

std::string policy_code(const KernelSpec& spec) {
  if (spec.skeleton == Skeleton::cpu) return "";
  std::string code = include(spec.transport->header) + include(spec.sync->header);
  if (spec.renews_rims())
    code += include(spec.mails_rims() ? "kernels/rim/mail.cuh" : "kernels/rim/board.cuh");
  if (!spec.plan->goals.surveys.empty()) code += include("kernels/summary/survey.cuh");
  if (spec.plan->summaries.empty()) return code;
  if (spec.pushes_summaries()) return code + include("kernels/summary/tree_in_cluster.cuh");
  return code + include(spec.skeleton == Skeleton::sweep ? spec.summary->sweep_header : spec.summary->header);
}

// Generous, since untouched pages cost nothing: a lightly optimised kernel gives most values a slot of their
// own.
std::int64_t emulated_stack_bytes(const KernelSpec& spec) {
  std::int64_t ghosts = 0;
  for (const Stencil& stencil : spec.stencils) ghosts += std::ssize(stencil.ghosts);
  const std::int64_t summaries = std::ssize(spec.plan->summaries);
  const std::int64_t windows = spec.skeleton == Skeleton::march
                                   ? spec.window_rows() * spec.placement.halo * spec.plan->exchanges()
                                   : 0;
  const std::int64_t per_cell = 16 * windows * spec.plan->slots() +
                                256L * (16 + spec.plan->slots() * spec.window_rows()) + 2048 * summaries +
                                32L * spec.plan->graph.size();
  return 24L * 1024 + 2048 * summaries + 1024 * ghosts + spec.placement.patch.volume() * per_cell;
}

}  // namespace

std::string with_headers(std::string_view text) {
  std::set<std::string_view> pasted;
  std::string out;
  paste_headers(text, pasted, out);
  return out;
}

std::string kernel_source(const KernelSpec& spec, Platform platform) {
  if (spec.style == Style::plain) return plain::write_kernel(spec).text();
  return with_headers(
      "// Generated by torus. The model is in the structs Phase<0>, Phase<1> and so on; the entry is at the "
      "end.\n" +
      platform_code(spec, platform) + (needs_functions(spec) ? include("numerics/functions.hpp") : "") +
      in_namespace(number_types(spec)) + include("kernels/basics.cuh") +
      in_namespace(model_constants(spec) + layout_constants(spec) + exchange_code(spec)) +
      include("kernels/node_values.cuh") + in_namespace(phase_code(spec)) + policy_code(spec) +
      include(fmt::format("kernels/skeleton/{}.cuh", name_of(spec.skeleton))));
}

KernelCode kernel_code(const KernelSpec& spec, const plain::Source& source, Platform platform) {
  // The limit on cooperative groups saves a second of compiling headers that a grid sync does not use.
  KernelCode code{
      with_headers(
          platform == Platform::cuda
              ? "#define _CG_LIMIT_INCLUDED_DEPENDENCIES\n" + source.text()
              : include("kernels/platform/emulated.cuh") + include("kernels/platform/host_entries.cuh") +
                    std::regex_replace(source.includes, std::regex("#include <.*>"), "") + source.code),
      {},
      spec.math,
      spec.repeats_rounds,
      emulated_stack_bytes(spec)};
  std::string entries;
  for (const plain::Launch& launch : source.launches) {
    code.entries.push_back(launch.entry);
    entries += fmt::format("torus::kernel::entry_of<{}>, ", launch.entry.name);
  }
  if (platform != Platform::cuda) code.text += "TORUS_ENTRIES = {" + entries + "};\n";
  return code;
}

KernelCode kernel_code(const KernelSpec& spec, Platform platform) {
  if (spec.style == Style::plain) return kernel_code(spec, plain::write_kernel(spec), platform);
  const Entry entry{"torus_kernel",
                    spec.blocks,
                    platform == Platform::cpu ? spec.cpu_threads : spec.placement.block_threads(),
                    spec.shared_bytes,
                    spec.sync->launch == Launch::cooperative,
                    spec.sync->launch == Launch::cluster ? static_cast<int>(spec.members) : 0};
  // A start or a preview of a small torus takes longer to optimise than to run.
  KernelCode code{kernel_source(spec, platform),
                  {entry},
                  spec.math,
                  spec.repeats_rounds || spec.stride() > 1 << 22,
                  emulated_stack_bytes(spec)};
  if (platform != Platform::cuda)
    code.text += with_headers(include("kernels/platform/host_entries.cuh")) +
                 "TORUS_ENTRIES = {torus::kernel::entry_of<torus::kernel::torus_kernel>};\n";
  return code;
}

}  // namespace torus
