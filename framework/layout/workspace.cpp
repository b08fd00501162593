#include "layout/workspace.hpp"

namespace torus {

WorkspaceCount::WorkspaceCount(const Layout& layout) : layout_(layout) {
  const Plan& plan = *layout.plan;
  // kernels/tuned/buffers/mailbox.cuh gives the reason.
  const bool has_second_barrier =
      plan.exchanges() > 1 || (!plan.summaries.empty() && !layout.without.summary);
  if (layout.sync->crossing == Crossing::mailbox && (!has_second_barrier || layout.summarises_by_hops()))
    size_.crossing_sides = 4;

  for (const Stencil& stencil : layout.stencils) add_exchange(stencil, layout.real_bytes());
  for (const ValueId summary : plan.summaries) add_summary(layout.total_bytes(summary));
  if (layout.summary->totals != Totals::per_copy)
    add_shared(std::int64_t{sizeof(kernel::u32)} * plan.goals.bin_count);
}

void WorkspaceCount::add_shared(std::int64_t bytes_per_group) {
  size_.shared += layout_.tiling.groups_per_block * kernel::shared_room(bytes_per_group);
}

void WorkspaceCount::add_crossing(std::int64_t bytes_per_group) {
  const std::int64_t side = bytes_per_group * layout_.plan->copies * layout_.grid.groups;
  if (layout_.crosses_in_cluster()) {
    cluster_side_bytes_ += kernel::shared_room(bytes_per_group);
  } else {
    add_global(size_.crossing_sides *
               (layout_.sync->crossing == Crossing::mailbox ? kernel::letter_bytes(side) : side));
  }
}

void WorkspaceCount::add_extras(const Policy& policy) {
  add_shared(policy.extra_shared_bytes);
  add_global(policy.extra_global_bytes);
}

void WorkspaceCount::add_exchange(const Stencil& stencil, std::int64_t value_bytes) {
  add_extras(*layout_.transport);
  add_shared(kernel::two_sides * std::ssize(stencil.shared_cells) * layout_.tiling.group_threads() *
             value_bytes);
  const std::int64_t crossing = stencil.crossing_values * value_bytes;
  if (layout_.tiling.linking == Linking::across_tiles) add_crossing(crossing);
  if (layout_.tiling.linking == Linking::within_tile)
    add_global(kernel::two_sides * crossing * layout_.plan->copies * layout_.grid.groups);
}

void WorkspaceCount::add_summary(std::int64_t total_bytes) {
  const int warps = layout_.tiling.group_threads() / warp_size;
  add_extras(*layout_.summary);
  add_shared(sizeof(double));  // the result
  switch (layout_.summary->totals) {
    case Totals::per_block:
      for (int level = 0; level < 2; ++level) add_shared(warps * total_bytes);
      if (!layout_.pushes_totals()) return add_crossing(total_bytes);
      add_shared(kernel::two_sides * sizeof(kernel::u64));  // counters of bytes
      return add_shared(kernel::two_sides * layout_.grid.groups * kernel::senders_in_block(warps) *
                        kernel::pushed_bytes(total_bytes));
    case Totals::per_copy:
      return add_global(layout_.plan->copies * kernel::tally_sides * kernel::tally_words(total_bytes) *
                        std::int64_t{sizeof(kernel::u64)});
    case Totals::per_node:
      for (const Stencil& ring : layout_.rings) add_exchange(ring, total_bytes);
      if (layout_.tiling.linking == Linking::reloaded)
        add_global((1 + kernel::two_sides) * layout_.domain().stride() * total_bytes);
  }
}

// More sides space out a cluster's fences (kernels/tuned/buffers/exchange_buffer.cuh), so they get the spare
// room: all of it, unless other copies' blocks could share the SM.
WorkspaceSize WorkspaceCount::total() const {
  if (cluster_side_bytes_ == 0) return size_;
  constexpr std::int64_t most_sides = 256, share_of_a_copy = std::int64_t{64} * 1024;
  const std::int64_t spare = layout_.shared_per_block - size_.shared;
  const std::int64_t room = layout_.plan->copies == 1 ? spare : std::min(share_of_a_copy, spare);
  int sides = layout_.pushes_totals() ? 4 : kernel::two_sides;
  while (sides < most_sides && cluster_side_bytes_ * 2 * sides <= room) sides *= 2;
  return {size_.shared + sides * cluster_side_bytes_, size_.global, sides};
}

}  // namespace torus
