#include "codegen/kernel_spec.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "codegen/workspace_size.hpp"

namespace torus {
namespace {

std::int64_t reach_along(int axis, const Phase& phase) {
  std::int64_t reach = 0;
  for (const NeighbourRead& read : phase.reads) reach = std::max(reach, std::abs(read.offset[axis]));
  return reach;
}

// A marching tile holds the rows around its own as further slots.
Stencil stencil_within_row(const KernelSpec& spec, const Phase& phase) {
  const int axis = spec.placement.last_axis();
  std::vector<NeighbourRead> reads = phase.reads;
  for (NeighbourRead& read : reads)
    read.slot +=
        spec.plan->slots() * static_cast<int>(wrap(std::exchange(read.offset[axis], 0), spec.window_rows()));
  Stencil stencil = make_stencil(spec.placement, reads, spec.transport->routes, false);
  stencil.row_reach = static_cast<int>(reach_along(axis, phase));
  return stencil;
}

}  // namespace

std::string_view name_of(Skeleton skeleton) {
  constexpr std::array<std::string_view, 5> names{"resident", "sweep", "passes", "march", "cpu"};
  return names.at(static_cast<std::size_t>(skeleton));
}

std::int64_t KernelSpec::hop_count() const {
  const Vec sides = plan->size.sides;
  return summarises_by_hops() ? sides.x + sides.y + sides.z - 3 : 0;
}

int KernelSpec::mail_sides() const {
  const bool has_second_barrier = plan->exchanges() > 1 || (!plan->summaries.empty() && !without.summary);
  return has_second_barrier && !summarises_by_hops() ? 2 : 4;
}

std::int64_t KernelSpec::member_for(Vec tile) const {
  const std::int64_t number = index_in(placement.tiles(), tile), abreast = placement.tiles_in_row();
  if (skeleton != Skeleton::march) return number % members;
  const int axis = placement.last_axis();
  const std::int64_t leg = ((tile[axis] + 1) * (members / abreast) - 1) / placement.extent[axis];
  return leg * abreast + number % abreast;
}

std::int64_t KernelSpec::round_lag() const {
  std::int64_t lag = 0;
  for (const Phase& phase : plan->phases) lag += reach_along(placement.last_axis(), phase);
  return lag;
}

std::int64_t KernelSpec::window_rows() const {
  std::int64_t reach = 0;
  for (const Phase& phase : plan->phases) reach = std::max(reach, reach_along(placement.last_axis(), phase));
  return skeleton == Skeleton::march ? 2 * reach + 1 : 1;
}

std::string_view KernelSpec::total_type(ValueId of_summary) const {
  constexpr std::array<std::string_view, 4> names{"ExactSum", "Minimum", "Maximum", "Count"};
  const int reduction = plan->graph[of_summary].index;
  return reduction == static_cast<int>(Reduction::sum) && math == Math::native ? "PlainSum"
                                                                               : names.at(reduction);
}

bool needs_functions(const KernelSpec& spec) {
  for (int index = 0; index <= spec.plan->exchanges(); ++index)
    for (const ValueId id : spec.plan->work_of(index)) {
      const Op op = spec.plan->graph[id].op;
      if (op == Op::normal || (is_transcendental(op) && spec.math == Math::strict)) return true;
    }
  return false;
}

void KernelSpec::complete() {
  const bool mutual = sync->board == Board::mail && placement.halo == 1;
  stencils.clear();
  for (const Phase& phase : plan->phases)
    stencils.push_back(skeleton == Skeleton::march
                           ? stencil_within_row(*this, phase)
                           : make_stencil(placement, phase.reads, transport->routes, mutual));
  for (int axis = 0; axis < 3 && hop_count() > 0; ++axis) {
    NeighbourRead behind;
    behind.offset[axis] = -1;
    if (placement.extent[axis] > 1)
      rings.at(axis) = make_stencil(placement, {behind}, transport->routes, mutual);
  }
  if (style == Style::plain) return;
  const WorkspaceSize room = workspace_size(*this);
  shared_bytes = room.shared;
  global_bytes = room.global;
}

}  // namespace torus
