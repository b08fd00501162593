// A schedule is a way of placing nodes: where they live between exchanges, and in which order they are worked
// on. Each is a file in layout/schedules/, which owns its rules, and one in kernels/.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "layout/cost_model.hpp"
#include "layout/layout.hpp"

namespace torus {

// Rounds that are run without a pause. A recording of launches may begin or end inside a round.
struct Stretch {
  std::uint32_t rounds;
  bool enters = true, leaves = true;
};

// One launch of a kernel that is not persistent, as kernel::Arguments describes it.
struct LaunchStep {
  kernel::Course course;
  std::uint32_t rounds = 1;
  std::int64_t hop = -1;  // a hop leaves the ping-pong buffers as they are; any other launch flips them
};

class Schedule {
 public:
  struct Facts {
    ScheduleName name;
    const char* header;  // of its tuned kernel
    Linking linking;
    bool works_in_place = false;     // the state is stored where it was loaded, so the other buffer is free
    bool writes_out_rounds = false;  // the code of a pass holds a copy of the round for each of them
  };
  // The rows that a streaming tile holds for an exchange, and by how many it falls behind in a round.
  struct Window {
    std::int64_t rows = 1, lag = 0;
  };

  explicit Schedule(Facts its_facts) : facts(its_facts) {}
  virtual ~Schedule() = default;

  virtual Stencil stencil(const Draft& draft, const std::vector<NeighbourRead>& reads) const;
  virtual std::vector<kernel::Stage> stages(const Draft& draft) const;
  virtual WorkspaceSize workspace(const Layout& layout) const;
  virtual Window window(const Draft& /*draft*/) const { return {}; }
  virtual std::int64_t group_of(const Layout& layout, Vec tile) const;

  // How often the ping-pong buffers change places. The default is a sweep over memory for each exchange.
  virtual std::int64_t flips(const Layout& layout, Stretch stretch) const;
  virtual void for_each_launch(const Layout& layout, Stretch stretch,
                               const std::function<void(const LaunchStep&)>& launch) const;
  // Whether the kernel expects zeros in the buffer that does not hold the state.
  virtual bool needs_cleared_buffer(const Layout& /*layout*/) const { return false; }

  const Facts facts;
};

// What stands in a layout's way. It is worded only if nothing else can run either.
struct Obstacle {
  // In the order in which they are met, so a later one is a nearer miss.
  enum class Kind { threads, halo, registers, blocks, shared_memory, tiles };

  Kind kind;
  std::function<std::string()> explain;  // the reason, the limit and the way out
};

// What the user left open, and what a default should avoid.
struct Wish {
  bool has_usual_block, spills;
};

class GpuSchedule : public Schedule {
 public:
  using Schedule::Schedule;

  // Those that obey the choices. Not all of them will fit.
  virtual std::vector<Tiling> tilings(const Setup& setup, const Choices& choices, const GpuLimits& gpu) const;
  // Sets draft.grid, for blocks with that much shared memory.
  virtual std::optional<Obstacle> place(Draft& draft, const CostModel& cost,
                                        std::int64_t shared_bytes) const = 0;
  // Among defaults the lowest wins, whatever the estimate.
  virtual int tier(const Draft& /*draft*/, const GpuLimits& /*gpu*/, Wish /*wish*/) const { return 0; }

  // Whether the two run so alike that trying one is enough.
  virtual bool are_alike(const Tiling& /*one*/, const Tiling& /*other*/) const { return false; }
  virtual int registers(const Draft& draft, const CostModel& cost) const = 0;  // that a thread needs
  virtual double round_ns(const Draft& draft, const CostModel& cost) const = 0;

 protected:
  Tiling bare_tiling(const Setup& setup, const Choices& choices) const;
  // For blocks that take tiles in turn: how many share an SM, and into how many launches a long stage is cut.
  std::optional<Obstacle> fill_multiprocessors(Draft& draft, const CostModel& cost, int registers,
                                               std::int64_t shared_bytes) const;
  std::int64_t slices(const Draft& draft, const CostModel& cost) const;
  // Once the groups are known.
  static void count_blocks(Draft& draft, const GpuLimits& gpu, std::int64_t slices);
  static void share_tiles(Draft& draft, const GpuLimits& gpu, std::int64_t slices);
};

std::int64_t most_blocks_per_sm(const Tiling& tiling, std::int64_t shared_bytes, const GpuLimits& gpu);
std::string describe_tile(const Draft& draft);  // "32x8 threads with 1x1 nodes each"

const GpuSchedule& resident_schedule(Style style);
const GpuSchedule& sweep_schedule(Style style);
const GpuSchedule& resident_temporal_schedule();
const GpuSchedule& temporal_schedule();
const GpuSchedule& streaming_schedule();

// Those that can serve the choices.
std::vector<const GpuSchedule*> schedules_for(const Setup& setup, const Choices& choices);

// The CPU has one schedule and nothing to search. `threads` is chosen if empty.
SharedLayout lay_out_for_cpu(Setup setup, std::optional<int> threads);

}  // namespace torus
