#include "backends/layout/request.hpp"

#include "core/fail.hpp"

namespace torus {
namespace {

// Why the plan's nodes cannot stay in registers from round to round; empty if they can.
std::string why_in_memory(const KernelSpec& spec) {
  const Goals& goals = spec.plan->goals;
  if (spec.transport->delivery == Delivery::scatter) return "scatter adds its shares in global memory";
  if (!goals.saves.empty() || !goals.figures.empty() || !goals.bins.empty())
    return "rounds that are timed with their records, or that carry no field, write to global memory";
  return "";
}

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

void check_sync(const KernelSpec& spec, const GpuLimits& gpu) {
  if (spec.sync->launch == Launch::cluster && gpu.cluster_blocks == 0)
    refuse(
        "--sync cluster needs thread-block clusters, which start at sm_90; the {} is sm_{}. Use --sync "
        "mailbox",
        gpu.name, gpu.architecture);
  if (spec.sync->launch == Launch::cooperative && !gpu.cooperative)
    refuse("--sync {} needs cooperative launches, which this {} does not offer. Use --sync graph",
           spec.sync->name, gpu.name);
  if (const std::string reason = why_in_memory(spec); !reason.empty() && !spec.sync->can_sweep())
    refuse("--sync {} keeps nodes in registers, but {}. Use --sync grid, launch or graph", spec.sync->name,
           reason);
}

void check_halo(const KernelSpec& spec, int halo) {
  if (halo == 1) return;
  if (!spec.plan->summaries.empty())
    refuse(
        "--halo {} runs rounds without an exchange, but this model's summaries need all nodes in every "
        "round. Use --halo 1",
        halo);
  if (const std::string reason = why_in_memory(spec); !reason.empty())
    refuse("--halo keeps nodes in registers, but {}. Use --halo 1", reason);
  if (spec.sync->launch == Launch::one_block)
    refuse("--halo spaces out exchanges between blocks, and --sync local has none. Use --halo 1");
}

void check_plain(const KernelSpec& spec, const Choices& choices) {
  const auto require = [](bool holds, const char* reason, const char* way_out) {
    if (!holds) refuse("--style plain {}. {}, or use --style tuned", reason, way_out);
  };
  require(spec.transport->delivery == Delivery::gather, "has no kernel that scatters",
          "Give --backend shuffle, shared or global");
  require(spec.sync->name == "grid" || spec.sync->name == "launch",
          "waits only by a grid sync or a kernel's end", "Give --sync grid or launch");
  require(spec.summary->name == "tree", "summarises only by the tree", "Leave out --summary");
  require(!choices.nodes_per_thread || choices.nodes_per_thread->volume() == 1, "gives each thread one node",
          "Leave out --nodes-per-thread");
  require(choices.halo.value_or(1) == 1, "exchanges in every round", "Leave out --halo");
}

// Another block's write can only be seen in the L2 cache, which all SMs share.
void choose_cache(KernelSpec& spec, const Choices& choices) {
  if (!choices.cache) return;
  require_one_of(*choices.cache, {"l1", "l2"}, "--cache");
  spec.bypass_l1 = *choices.cache == "l2";
  if (!spec.bypass_l1 && spec.sync->launch != Launch::one_block && choices.halo.value_or(1) == 1)
    refuse(
        "--cache l1 needs --sync local or a --halo: what another block wrote is only in L2, not in this SM's "
        "L1");
}

}  // namespace

KernelSpec policies_for(const std::shared_ptr<const Plan>& plan, Math math, const Choices& choices,
                        const GpuLimits& gpu) {
  KernelSpec spec{.plan = plan, .math = math, .style = choices.style, .without = choices.without};
  spec.has_async_stores = gpu.has_async_stores;
  spec.transport = find_policy(transport_policies(), choices.backend, "--backend");
  spec.sync = choices.sync ? find_policy(sync_policies(), *choices.sync, "--sync") : sync_policies().data();
  spec.summary = choices.summary ? find_policy(summary_policies(), *choices.summary, "--summary")
                                 : summary_policies().data();
  if (spec.style == Style::plain) check_plain(spec, choices);
  check_shapes(choices, gpu);
  check_sync(spec, gpu);
  check_halo(spec, choices.halo.value_or(1));
  choose_cache(spec, choices);
  return spec;
}

std::vector<Skeleton> skeletons_for(const KernelSpec& spec, const Choices& choices) {
  if (spec.style == Style::plain) return {spec.sync->is_persistent() ? Skeleton::resident : Skeleton::sweep};
  const bool has_halo = choices.halo.value_or(1) > 1;
  std::vector skeletons =
      has_halo ? std::vector{Skeleton::passes, Skeleton::march} : std::vector{Skeleton::sweep};
  if (!spec.sync->is_persistent() || !why_in_memory(spec).empty()) return skeletons;
  // Taking tiles in turn gives a thread more nodes, which --nodes-per-thread forbids.
  if (!spec.sync->can_sweep() || (choices.nodes_per_thread && !has_halo)) return {Skeleton::resident};
  skeletons.insert(skeletons.begin(), Skeleton::resident);
  return skeletons;
}

}  // namespace torus
