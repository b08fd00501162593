#include "layout/setup.hpp"

#include <array>

#include "core/fail.hpp"
#include "domain/tiling.hpp"
#include "layout/cost_model.hpp"
#include "numerics/exact_sum.hpp"

namespace torus {
namespace {

void check_shapes(const Choices& choices, const GpuLimits& gpu) {
  if (choices.block && choices.block->volume() > gpu.threads_per_block)
    refuse("a block of {} threads is over the {}'s limit of {}. Choose a smaller --block",
           choices.block->volume(), gpu.name, gpu.threads_per_block);
  if (choices.nodes_per_thread && choices.nodes_per_thread->volume() > most_nodes_per_thread)
    refuse(
        "a thread holds at most {} nodes at once, not {}. Leave out --nodes-per-thread, and blocks take "
        "tiles in turn",
        most_nodes_per_thread, choices.nodes_per_thread->volume());
}

void check_sync(const Setup& setup, const GpuLimits& gpu) {
  if (setup.sync->launch == Launch::cluster && gpu.cluster_blocks == 0)
    refuse(
        "--sync cluster needs thread-block clusters, which start at sm_90; the {} is sm_{}. Use --sync "
        "mailbox",
        gpu.name, gpu.architecture);
  if (setup.sync->launch == Launch::cooperative && !gpu.cooperative)
    refuse("--sync {} needs cooperative launches, which this {} does not offer. Use --sync graph",
           setup.sync->name, gpu.name);
  if (setup.sync->crossing == Crossing::mailbox && setup.plan->gathers())
    refuse(
        "--sync {} needs each node to know who reads it, and with `at` only the reader knows. Use --sync "
        "grid or "
        "cluster, or a constant offset",
        setup.sync->name);
  constexpr std::int64_t most_in_graph = 20'000;
  if (setup.sync->launch == Launch::graph && setup.waits() > most_in_graph)
    refuse("--sync {} records at most {} launches of a round, and this one has {}. Use --sync launch or grid",
           setup.sync->name, most_in_graph, setup.waits());
  if (const std::string reason = setup.why_in_memory(); !reason.empty() && !setup.sync->can_sweep())
    refuse("--sync {} keeps nodes in registers, but {}. Use --sync grid, launch or graph", setup.sync->name,
           reason);
}

void check_halo(const Setup& setup, int halo) {
  if (halo == 1) return;
  if (!setup.plan->summaries.empty() || !setup.plan->rings().empty())
    refuse(
        "--halo {} runs rounds without an exchange, but this model's summaries need all nodes in every "
        "round. Use --halo 1",
        halo);
  constexpr std::int64_t longest_tile = 1 << 16;
  const Vec reach = setup.plan->reach();
  if (setup.plan->gathers() || std::max({reach.x, reach.y, reach.z}) > longest_tile)
    refuse("--halo repeats the nodes near a tile, but this model reads {}. Use --halo 1",
           setup.plan->gathers() ? "nodes that each works out for itself, as with `at`"
                                 : "further than any tile reaches");
  if (const std::string reason = setup.why_in_memory(); !reason.empty())
    refuse("--halo keeps nodes in registers, but {}. Use --halo 1", reason);
  if (!setup.plan->goals.figures.empty())
    refuse("--halo runs rounds without an exchange, which leaves no records to time. Use --halo 1");
  if (setup.sync->launch == Launch::one_block)
    refuse("--halo spaces out exchanges between blocks, and --sync local has none. Use --halo 1");
}

void check_plain(const Setup& setup, const Choices& choices) {
  const auto require = [](bool holds, const char* reason, const char* way_out) {
    if (!holds) refuse("--style plain {}. {}, or use --style tuned", reason, way_out);
  };
  require(setup.transport->delivery == Delivery::gather, "has no kernel that scatters",
          "Give --backend shuffle, shared or global");
  require(!setup.transport->header.empty(), "writes its own transport",
          "Give --backend shuffle, shared or global");
  require(setup.sync->name == "grid" || setup.sync->name == "launch",
          "waits only by a grid sync or a kernel's end", "Give --sync grid or launch");
  require(setup.summary->name == "tree" ||
              (setup.summary->totals == Totals::per_node && !setup.summary->header.empty()),
          "summarises by the tree or over the links", "Give --summary tree, hops, two-way, root or doubling");
  require(!setup.summarises_by_hops() || setup.sync->is_persistent(),
          "summarises over the links only under a grid sync", "Give --sync grid");
  require(!choices.nodes_per_thread || choices.nodes_per_thread->volume() == 1, "gives each thread one node",
          "Leave out --nodes-per-thread");
  require(choices.halo.value_or(1) == 1, "exchanges in every round", "Leave out --halo");
}

void check_part(const Setup& setup, const Choices& choices) {
  if (setup.style == Style::plain) refuse("--style plain has no kernel for a rank's part. Use --style tuned");
  if (setup.delivery() == Delivery::scatter)
    refuse("--backend {} would add shares to other ranks' nodes. Use --backend shuffle, shared or global",
           setup.transport->name);
  if (setup.summary->name != "tree")
    refuse("between ranks a summary is a tree that MPI finishes, not --summary {}. Leave that out",
           setup.summary->name);
  if (choices.halo.value_or(1) == 1 && setup.sync->launch != Launch::per_exchange)
    refuse(
        "ranks meet at every exchange, so the kernel must end there, and under --sync {} it does not. Use "
        "--sync launch, or a --halo",
        setup.sync->name);
}

// Another block's write can only be seen in the L2 cache, which all SMs share.
void choose_cache(Setup& setup, const Choices& choices) {
  if (!choices.cache) return;
  setup.bypass_l1 = *choices.cache == Cache::l2;
  if (!setup.bypass_l1 && !setup.waits_inside_blocks() && choices.halo.value_or(1) == 1)
    refuse(
        "--cache l1 needs --sync local, a --halo, or a summary over the links under --sync mailbox: what "
        "another block "
        "wrote is only in L2, not in this SM's L1");
}

}  // namespace

bool Setup::holds_integers() const {
  return std::ranges::any_of(plan->held_types(), [](ValueType type) { return type != ValueType::real; });
}

bool Setup::pushes_totals() const {
  return has_async_stores && crosses_in_cluster() && !plan->summaries.empty() &&
         summary->is_pushed_in_cluster && !without.waiting && !without.summary;
}

bool Setup::summarises_by_hops() const {
  return summary && summary->totals == Totals::per_node && !plan->summaries.empty();
}

bool Setup::waits_inside_blocks() const {
  return sync->launch == Launch::one_block || (sync->crossing == Crossing::mailbox && summarises_by_hops());
}

std::vector<Leg> Setup::legs() const {
  return summarises_by_hops() ? legs_of(summary->pattern, plan->size.sides, plan->boundary)
                              : std::vector<Leg>{};
}

std::int64_t Setup::hop_count() const { return steps_in(legs()); }

std::int64_t Setup::waits() const {
  return plan->exchanges() +
         static_cast<std::int64_t>(std::min(real(hop_count()) * real(plan->summaries_per_round()), 0x1p56));
}

std::string_view Setup::total_type(ValueId of_summary) const {
  constexpr std::array<std::string_view, 4> names{"ExactSum", "Minimum", "Maximum", "Count"};
  const int reduction = plan->graph[of_summary].index;
  if (plan->graph.is_integer(of_summary))
    return std::array{"IntegerSum", "IntegerMinimum", "IntegerMaximum"}.at(reduction);
  return reduction == static_cast<int>(Reduction::sum) && math == Math::native ? "PlainSum"
                                                                               : names.at(reduction);
}

std::int64_t Setup::total_bytes(ValueId of_summary) const {
  return total_type(of_summary) == "ExactSum" ? sizeof(math::ExactSum) : sizeof(math::u64);
}

std::int64_t Setup::widest_ring_total() const {
  std::int64_t widest = 0;
  for (const ValueId ring : plan->rings()) widest = std::max(widest, total_bytes(ring));
  return widest;
}

std::string Setup::why_in_memory() const {
  const Goals& goals = plan->goals;
  if (delivery() == Delivery::scatter) return "scatter adds its shares in global memory";
  if (!goals.bins.empty()) return "histograms are counted in global memory";
  // In registers, a compiler would see that all rounds are alike.
  if (!goals.saves.empty() || (goals.state.empty() && !goals.figures.empty()))
    return "rounds that carry no field write to global memory";
  return "";
}

Setup setup_for(const std::shared_ptr<const Plan>& plan, Math math, const Choices& choices,
                const GpuLimits& gpu) {
  Setup setup{.plan = plan,
              .math = math,
              .style = choices.style,
              .transport = &find_transport(choices.backend),
              .sync = choices.sync ? &find_sync(*choices.sync) : sync_policies().data(),
              .summary = choices.summary ? &find_summary(*choices.summary) : summary_policies().data(),
              .without = choices.without,
              .has_async_stores = gpu.has_async_stores,
              .has_quick_f64 = gpu.f32_per_f64 <= 4,
              .shared_per_block = gpu.shared_per_block};
  if (setup.stops_for_ranks() && !choices.sync) setup.sync = &find_sync("launch");
  if (plan->part) check_part(setup, choices);
  if (setup.style == Style::plain) check_plain(setup, choices);
  check_shapes(choices, gpu);
  check_sync(setup, gpu);
  check_halo(setup, choices.halo.value_or(1));
  choose_cache(setup, choices);
  return setup;
}

}  // namespace torus
