// Everything that decides a kernel's text and how it is launched.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "codegen/policies.hpp"
#include "engine/job.hpp"
#include "plan/plan.hpp"
#include "topology/stencil.hpp"

namespace torus {

// A file in kernels/skeleton/.
enum class Skeleton { resident, sweep, passes, march, cpu };

std::string_view name_of(Skeleton skeleton);

struct KernelSpec {
  std::shared_ptr<const Plan> plan;
  Math math = Math::strict;
  bool repeats_rounds = true;  // false for a start or a preview
  Skeleton skeleton = Skeleton::sweep;
  const TransportPolicy* transport = nullptr;
  const SyncPolicy* sync = nullptr;
  const SummaryPolicy* summary = nullptr;
  Style style = Style::tuned;
  bool bypass_l1 = false;
  bool has_async_stores = true;  // as in GpuLimits
  Ablation without;

  Placement placement;
  std::int64_t members = 1;  // teams that work on one copy
  std::int64_t blocks = 1;   // of one launch
  int blocks_per_sm = 1;     // the compiler must leave registers for this many
  int cpu_threads = 1;

  // What complete() works out from the above.
  std::vector<Stencil> stencils;  // per phase
  std::array<Stencil, 3> rings;   // per axis, for hops
  std::int64_t shared_bytes = 0, global_bytes = 0;

  void complete();

  // Without waiting, launches have nothing to end for.
  bool is_persistent() const { return sync->is_persistent() || without.waiting; }
  // Whether summaries are pushed through the cluster's shared memory, in place of its barrier.
  bool pushes_summaries() const {
    return has_async_stores && sync->board == Board::cluster && !transport->every_link_is_far() &&
           summary->tally == Tally::per_block && !without.waiting && !without.summary;
  }
  // Whether tiles stay in registers under a halo, and whether their rims then travel through the state's own
  // buffers.
  bool renews_rims() const { return skeleton == Skeleton::resident && placement.halo > 1; }
  bool mails_rims() const { return renews_rims() && sync->board == Board::mail; }
  // Whether the state is stored where it was loaded from, so that the other buffer can be the workspace.
  bool works_in_place() const {
    return style == Style::plain || (skeleton == Skeleton::resident && placement.halo == 1);
  }
  // By how many rows a marching tile falls behind in a round, and how many rows an exchange reads at most.
  std::int64_t round_lag() const;
  std::int64_t window_rows() const;
  std::int64_t member_for(Vec tile) const;
  std::int64_t workers() const { return divide_up(plan->copies * members, placement.teams); }
  // Values from one field of a buffer to the next.
  std::int64_t stride() const { return divide_up(plan->size.volume() * plan->copies, 64) * 64; }
  // How many messages a mailbox has room for. kernels/boards/mail.cuh gives the reason.
  int mail_sides() const;
  bool summarises_by_hops() const { return summary->tally == Tally::per_node && !plan->summaries.empty(); }
  // Exchanges that one summary takes by hops.
  std::int64_t hop_count() const;
  // The type in numerics/summaries.hpp that keeps a summary's total.
  std::string_view total_type(ValueId of_summary) const;
};

// Whether it calls any of numerics/functions.hpp, which takes a while to compile.
bool needs_functions(const KernelSpec& spec);

}  // namespace torus
