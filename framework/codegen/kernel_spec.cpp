#include "codegen/kernel_spec.hpp"

#include <algorithm>

#include "numerics/exact_sum.hpp"

namespace torus {
namespace {

// Adds up what the kernel will take from its Workspace, before it is compiled. It may count too much; were it
// too little, the kernel would report so.
class Room {
 public:
  explicit Room(const KernelSpec& spec) : spec_(spec), team_(spec.placement.team_threads()) {}

  void add_shared(std::int64_t bytes) { shared += spec_.placement.teams * divide_up(bytes, 16) * 16; }
  void add_global(std::int64_t bytes) { global += divide_up(bytes, 256) * 256; }

  void add_board(Board board, std::int64_t bytes_per_team) {
    if (board == Board::cluster && !spec_.transport->every_link_is_far())
      return add_shared(2 * bytes_per_team);
    // A mailbox has four sides, and a tag beside each half of a value.
    add_global((board == Board::mail ? 8 : 2) * bytes_per_team * spec_.plan->copies * spec_.members);
  }

  void add_exchange(const Stencil& stencil, std::int64_t value_bytes) {
    add_shared(2 * std::ssize(stencil.shared_rows) * team_ * value_bytes);
    if (spec_.skeleton == Skeleton::sweep) return;
    add_board(spec_.placement.halo > 1 ? Board::global : spec_.sync->board,
              std::ssize(stencil.far_rows) * team_ * value_bytes);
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

  std::int64_t shared = 0, global = 0;

 private:
  const KernelSpec& spec_;
  std::int64_t team_;
};

}  // namespace

std::string_view name_of(Skeleton skeleton) {
  constexpr std::array<std::string_view, 4> names{"resident", "sweep", "passes", "cpu"};
  return names.at(static_cast<std::size_t>(skeleton));
}

std::int64_t KernelSpec::hop_count() const {
  const Vec sides = plan->size.sides;
  return summary->tally == Tally::per_node && !plan->summaries.empty() ? sides.x + sides.y + sides.z - 3 : 0;
}

std::string_view KernelSpec::total_type(ValueId of_summary) const {
  constexpr std::array<std::string_view, 4> names{"ExactSum", "Minimum", "Maximum", "Count"};
  const int reduction = plan->graph[of_summary].index;
  return reduction == static_cast<int>(Reduction::sum) && math == Math::native ? "PlainSum"
                                                                               : names.at(reduction);
}

void KernelSpec::complete() {
  const bool mutual = sync->board == Board::mail && placement.halo == 1;
  stencils.clear();
  for (const Phase& phase : plan->phases)
    stencils.push_back(make_stencil(placement, phase.reads, transport->routes, mutual));
  for (int axis = 0; axis < 3 && hop_count() > 0; ++axis) {
    NeighbourRead behind;
    behind.offset[axis] = -1;
    if (placement.extent[axis] > 1)
      rings.at(axis) = make_stencil(placement, {behind}, transport->routes, mutual);
  }
  if (skeleton == Skeleton::cpu) {
    global_bytes = 2 * std::ssize(plan->summaries) * plan->copies * members * 64;
    return;
  }

  Room room(*this);
  const auto real_bytes = static_cast<std::int64_t>(bytes_of(plan->precision));
  for (const Stencil& stencil : stencils) room.add_exchange(stencil, real_bytes);
  for (const ValueId each : plan->summaries)
    room.add_summary(total_type(each) == "ExactSum" ? static_cast<std::int64_t>(sizeof(math::ExactSum)) : 8);
  if (skeleton == Skeleton::resident && placement.halo > 1)
    room.add_board(sync->board, std::ssize(plan->goals.state) * placement.patch.volume() *
                                    placement.team_threads() * real_bytes);
  if (summary->tally != Tally::per_copy) room.add_shared(std::int64_t{4} * plan->goals.bin_count);

  shared_bytes = room.shared;
  global_bytes = room.global;
}

}  // namespace torus
