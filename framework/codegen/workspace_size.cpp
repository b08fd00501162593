#include "codegen/workspace_size.hpp"

#include <algorithm>

#include "numerics/exact_sum.hpp"

namespace torus {
namespace {

class Room : public WorkspaceSize {
 public:
  explicit Room(const KernelSpec& spec) : spec_(spec), team_(spec.placement.team_threads()) {}

  void add_shared(std::int64_t bytes) { shared += spec_.placement.teams * divide_up(bytes, 16) * 16; }
  void add_global(std::int64_t bytes) { global += divide_up(bytes, 256) * 256; }

  void add_board(Board board, std::int64_t bytes_per_team) {
    if (board == Board::cluster && !spec_.transport->every_link_is_far())
      return add_shared(2 * bytes_per_team);
    // A mailbox has a tag beside each half of a value.
    add_global((board == Board::mail ? 2 * spec_.mail_sides() : 2) * bytes_per_team * spec_.plan->copies *
               spec_.members);
  }

  void add_exchange(const Stencil& stencil, std::int64_t value_bytes) {
    add_shared(2 * std::ssize(stencil.shared_rows) * team_ * value_bytes);
    if (spec_.skeleton == Skeleton::sweep) return;
    add_board(spec_.placement.halo > 1 ? Board::global : spec_.sync->board, stencil.far_values * value_bytes);
  }

  void add_summary(std::int64_t total_bytes) {
    add_shared(8);
    switch (spec_.summary->tally) {
      case Tally::per_block:
        for (int level = 0; level < 2; ++level) add_shared(team_ / warp_size * total_bytes);
        if (!spec_.pushes_summaries()) return add_board(spec_.sync->board, total_bytes);
        return add_shared(16 + 2 * spec_.members * std::min<std::int64_t>(8, team_ / warp_size) *
                                   (total_bytes + 8));
      case Tally::per_copy: return add_global(spec_.plan->copies * 3 * (total_bytes > 8 ? 768 : 16));
      case Tally::per_node:
        for (const Stencil& ring : spec_.rings) add_exchange(ring, total_bytes);
        if (spec_.skeleton == Skeleton::sweep) add_global(3 * spec_.stride() * total_bytes);
    }
  }

 private:
  const KernelSpec& spec_;
  std::int64_t team_;
};

}  // namespace

WorkspaceSize workspace_size(const KernelSpec& spec) {
  const Plan& plan = *spec.plan;
  const Placement& placement = spec.placement;
  if (spec.skeleton == Skeleton::cpu)
    return {.global = 2 * std::ssize(plan.summaries) * plan.copies * spec.members * 64};

  Room room(spec);
  const auto real_bytes = static_cast<std::int64_t>(bytes_of(plan.precision));
  const std::int64_t field_in_tile = placement.patch.volume() * placement.team_threads() * real_bytes;
  for (const Stencil& stencil : spec.stencils) room.add_exchange(stencil, real_bytes);
  for (const ValueId each : plan.summaries)
    room.add_summary(spec.total_type(each) == "ExactSum" ? static_cast<std::int64_t>(sizeof(math::ExactSum))
                                                         : 8);
  if (spec.skeleton == Skeleton::march)
    room.add_shared((placement.halo * spec.round_lag() + 1) * plan.fixed_buffers * field_in_tile);
  if (spec.renews_rims() && !spec.mails_rims())
    room.add_board(spec.sync->board, std::ssize(plan.goals.state) * field_in_tile);
  if (spec.summary->tally != Tally::per_copy) room.add_shared(std::int64_t{4} * plan.goals.bin_count);
  return {room.shared, room.global};
}

}  // namespace torus
