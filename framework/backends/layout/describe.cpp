// Putting a layout into words.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "backends/layout/layout.hpp"

namespace torus {
namespace {

// With at least two sides, since one number would mean the best box of that volume.
Size exact_shape(Vec sides) { return {sides, sides.z > 1 ? 3 : 2}; }

// Reads as the mechanism that really serves them.
LinkCounts count_links(const KernelSpec& spec, const Stencil& stencil) {
  LinkCounts links = stencil.links;
  if (spec.sync->board == Board::cluster && !spec.transport->every_link_is_far())
    links.shared += std::exchange(links.global, 0);
  return links;
}

}  // namespace

Choices choices_for(const KernelSpec& spec, Choices base) {
  const Placement& placement = spec.placement;
  base.backend = spec.transport->name;
  base.sync = spec.sync->name;
  if (!spec.plan->summaries.empty()) base.summary = spec.summary->name;
  if (placement.halo > 1) base.halo = placement.halo;
  base.block = placement.teams > 1 ? Size{{placement.block_threads(), 1, 1}} : exact_shape(placement.threads);
  const bool takes_turns = spec.skeleton == Skeleton::sweep && spec.sync->is_persistent() &&
                           (spec.members < placement.tiles().volume() || spec.blocks < spec.workers());
  if (!takes_turns) base.nodes_per_thread = exact_shape(placement.patch);
  return base;
}

std::string flags_for(const Choices& choices) {
  std::string flags = "--backend " + choices.backend;
  if (choices.sync) flags += " --sync " + *choices.sync;
  if (choices.summary) flags += " --summary " + *choices.summary;
  if (choices.cache) flags += " --cache " + *choices.cache;
  if (choices.block) flags += " --block " + to_string(*choices.block);
  if (choices.nodes_per_thread) flags += " --nodes-per-thread " + to_string(*choices.nodes_per_thread);
  if (choices.halo.value_or(1) > 1) flags += fmt::format(" --halo {}", *choices.halo);
  if (choices.style == Style::plain) flags += " --style plain";
  if (choices.as_written) flags += " --as-written";
  if (choices.threads) flags += fmt::format(" --threads {}", *choices.threads);
  return choices.emulate ? flags + " --emulate" : flags;
}

KernelDescription describe_layout(const KernelSpec& spec) {
  const Placement& placement = spec.placement;
  const Plan& plan = *spec.plan;
  const std::int64_t tiles = placement.tiles().volume();
  const bool stays_in_block = spec.sync->launch == Launch::one_block || placement.halo > 1;
  KernelDescription description{.sync = std::string(spec.sync->name),
                                .summary = std::string(spec.summary->name),
                                .block = to_string(*choices_for(spec, {}).block),
                                .nodes_per_thread = to_string(exact_shape(placement.patch)),
                                .halo = placement.halo,
                                .style = spec.style,
                                .skeleton = std::string(name_of(spec.skeleton)),
                                .cache = stays_in_block && !spec.bypass_l1 ? "L1" : "L2",
                                .blocks = spec.is_persistent() ? spec.blocks : spec.workers(),
                                .threads_per_block = placement.block_threads(),
                                .tiles_per_block = divide_up(tiles, spec.members),
                                .exchanges = plan.exchanges(),
                                .hop_steps = spec.hop_count() * std::ssize(plan.summaries),
                                .shared_bytes = static_cast<int>(spec.shared_bytes)};
  description.hop_messages = description.hop_steps * plan.size.volume() * plan.copies;

  // Under a halo the threads of the rim work too, though they own nothing.
  std::int64_t busy = plan.copies;
  for (int axis = 0; axis < 3; ++axis)
    busy *= placement.halo > 1 ? placement.tiles()[axis] * placement.threads[axis]
                               : divide_up(placement.extent[axis], placement.patch[axis]);
  description.surplus_threads =
      std::max<std::int64_t>(0, description.blocks * placement.block_threads() - busy);

  for (const Stencil& stencil : spec.stencils) {
    const LinkCounts links = placement.halo > 1 ? stencil.links : count_links(spec, stencil);
    for (const auto kind : {&LinkCounts::registers, &LinkCounts::shuffle, &LinkCounts::shared,
                            &LinkCounts::global, &LinkCounts::wrapping})
      description.links.*kind += links.*kind * plan.copies;
  }
  for (const Phase& phase : plan.phases)
    for (const ValueId scatter : phase.scatters)
      description.links.global += std::ssize(plan.graph[scatter].args) * plan.size.volume() * plan.copies;
  return description;
}

}  // namespace torus
