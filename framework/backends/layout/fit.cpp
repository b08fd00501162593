#include "backends/layout/fit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "codegen/plain/kernel.hpp"
#include "core/text.hpp"

namespace torus {
namespace {

std::int64_t most_blocks_per_sm(const KernelSpec& spec, const GpuLimits& gpu) {
  constexpr int reserved_shared_bytes = 1024;  // by the driver, per block from sm_80
  const std::int64_t by_memory = gpu.shared_per_multiprocessor / (spec.shared_bytes + reserved_shared_bytes);
  return std::min<std::int64_t>({gpu.blocks_per_multiprocessor,
                                 gpu.threads_per_multiprocessor / spec.placement.block_threads(),
                                 std::max<std::int64_t>(1, by_memory)});
}

Obstacle assign_resident(KernelSpec& spec, const GpuLimits& gpu) {
  spec.members = spec.placement.tiles().volume();
  spec.blocks = spec.workers();
  spec.blocks_per_sm = 1;
  if (spec.sync->launch == Launch::one_block)
    return spec.members == 1 ? Obstacle::none : Obstacle::not_one_block;
  if (spec.sync->launch == Launch::cluster)
    return spec.members <= gpu.cluster_blocks ? Obstacle::none : Obstacle::not_one_cluster;
  if (spec.blocks > gpu.multiprocessors * most_blocks_per_sm(spec, gpu)) return Obstacle::not_resident;
  spec.blocks_per_sm = static_cast<int>(divide_up(spec.blocks, gpu.multiprocessors));
  return Obstacle::none;
}

// Long legs waste the fewest rows on filling the line, but each wave of blocks should fill the GPU.
std::int64_t marching_members(const KernelSpec& spec, std::int64_t resident, std::int64_t least_waves) {
  const Placement& placement = spec.placement;
  const std::int64_t rows = placement.extent[placement.last_axis()],
                     abreast = placement.tiles_in_row() * spec.plan->copies;
  std::pair<std::int64_t, std::int64_t> best{std::numeric_limits<std::int64_t>::max(), 1};
  for (std::int64_t waves = least_waves; waves < least_waves + 8; ++waves) {
    const std::int64_t legs = std::clamp<std::int64_t>(waves * resident / abreast, 1, rows);
    const std::int64_t steps = divide_up(rows, legs) + 2 * spec.round_lag() * placement.halo;
    best = std::min(best, {divide_up(legs * abreast, resident) * steps, legs});
  }
  return best.second * placement.tiles_in_row();
}

// Blocks take tiles in turn where they must all be resident, or must each leave only one total.
Obstacle assign_in_turns(KernelSpec& spec, const GpuLimits& gpu, const Estimator& estimator) {
  const std::int64_t tiles = spec.placement.tiles().volume(), copies = spec.plan->copies;
  if (tiles >= std::int64_t{1} << 31) return Obstacle::too_many_tiles;
  spec.members = tiles;
  if (spec.style == Style::plain) {
    spec.blocks = tiles * copies;
    return spec.blocks < std::int64_t{1} << 31 ? Obstacle::none : Obstacle::too_many_tiles;
  }
  const int registers = std::max(spec.skeleton == Skeleton::sweep && spec.repeats_rounds &&
                                         (spec.transport->routes.shared || spec.sync->is_persistent())
                                     ? estimator.registers_to_be_safe(spec)
                                     : estimator.registers_wanted(spec),
                                 spec.repeats_rounds ? 32 : 128);
  // Each quarter of an SM has its own registers, for whole warps.
  const std::int64_t by_registers = gpu.registers_per_multiprocessor /
                                    (4 * warp_size * std::min(registers, 255)) * 4 * warp_size /
                                    spec.placement.block_threads();
  spec.blocks_per_sm = static_cast<int>(
      std::clamp<std::int64_t>(std::min(by_registers, divide_up(tiles * copies, gpu.multiprocessors)), 1,
                               most_blocks_per_sm(spec, gpu)));
  const std::int64_t resident = std::int64_t{gpu.multiprocessors} * spec.blocks_per_sm;

  const bool marches = spec.skeleton == Skeleton::march;
  if (marches) spec.members = marching_members(spec, resident, 1);

  // A display's watchdog ends long kernels, and Ctrl-C waits for them.
  constexpr double longest_launch_ns = 1e8;
  const double slices = spec.is_persistent()
                            ? 1
                            : std::ceil(estimator.round_ns(spec) * spec.placement.halo / longest_launch_ns);
  const bool leaves_totals =
      !spec.plan->summaries.empty() || !spec.plan->goals.bins.empty() || !spec.plan->goals.surveys.empty();
  if (marches)
    spec.members = marching_members(spec, resident, static_cast<std::int64_t>(slices));
  else if (spec.is_persistent() || leaves_totals ||
           (spec.transport->every_link_is_far() && spec.skeleton == Skeleton::passes))
    spec.members = std::clamp<std::int64_t>(resident * static_cast<std::int64_t>(slices) / copies, 1, tiles);
  spec.blocks =
      spec.is_persistent()
          ? std::min(resident, spec.workers())
          : std::min<std::int64_t>(1 << 30, divide_up(spec.workers(), static_cast<std::int64_t>(slices)));
  return Obstacle::none;
}

// Every exchange of a marching tile's halo is written out, with a window of its own in registers.
constexpr int most_marching_exchanges = 32, most_marching_registers = 400;

constexpr int most_static_shared_bytes = 48 * 1024;  // of __shared__ arrays, on any GPU

std::string shape_text(Vec sides, const Plan& plan) { return to_string(Size{sides, plan.size.dimensions}); }

}  // namespace

Obstacle assign_blocks(KernelSpec& spec, const GpuLimits& gpu, const Estimator& estimator) {
  const Placement& placement = spec.placement;
  if (placement.threads.volume() * placement.teams > gpu.threads_per_block) return Obstacle::threads;
  if (std::min({placement.owned().x, placement.owned().y, placement.owned().z}) < 1) return Obstacle::rim;
  if (spec.skeleton == Skeleton::march &&
      (placement.halo * spec.plan->exchanges() > most_marching_exchanges ||
       estimator.registers_wanted(spec) > most_marching_registers))
    return Obstacle::windows;
  return spec.skeleton == Skeleton::resident ? assign_resident(spec, gpu)
                                             : assign_in_turns(spec, gpu, estimator);
}

Obstacle finish_layout(KernelSpec& spec, const GpuLimits& gpu, const Estimator& estimator) {
  spec.complete();
  if (spec.style == Style::plain) {
    spec.shared_bytes = plain::write_kernel(spec).shared_bytes;
    return spec.shared_bytes > most_static_shared_bytes ? Obstacle::shared_memory : Obstacle::none;
  }
  if (spec.shared_bytes > gpu.shared_per_block) return Obstacle::shared_memory;
  if (spec.blocks_per_sm <= most_blocks_per_sm(spec, gpu)) return Obstacle::none;
  const Obstacle obstacle = assign_blocks(spec, gpu, estimator);
  spec.complete();
  return obstacle;
}

std::string explain(Obstacle obstacle, const KernelSpec& spec, const GpuLimits& gpu) {
  const Placement& placement = spec.placement;
  const Plan& plan = *spec.plan;
  const std::string tile = fmt::format("{} threads with {} nodes each", shape_text(placement.threads, plan),
                                       shape_text(placement.patch, plan));
  if (spec.style == Style::plain && obstacle == Obstacle::not_resident)
    return fmt::format(
        "--style plain gives each node a thread, and a grid sync needs all of them on the GPU at once, but "
        "the {} "
        "holds {} and this needs {}. Use --sync launch, or --style tuned",
        gpu.name, gpu.multiprocessors * most_blocks_per_sm(spec, gpu) * placement.block_threads(),
        spec.blocks * placement.block_threads());
  if (spec.style == Style::plain && obstacle == Obstacle::shared_memory)
    return fmt::format(
        "--style plain would need {} of __shared__ arrays in a block of {}, and CUDA allows {}. Lower "
        "--block, or use --style tuned",
        format_bytes(spec.shared_bytes), tile, format_bytes(most_static_shared_bytes));
  switch (obstacle) {
    case Obstacle::threads:
      return fmt::format("a block of {} threads is over the {}'s limit of {}. Choose a smaller --block",
                         placement.threads.volume() * placement.teams, gpu.name, gpu.threads_per_block);
    case Obstacle::rim:
      return fmt::format(
          "--halo {} needs a rim {} deep on each side, which leaves nothing of a tile of {}. "
          "Lower --halo, or raise --block or --nodes-per-thread{}",
          placement.halo, std::max({placement.rim.x, placement.rim.y, placement.rim.z}), tile,
          placement.tile()[placement.last_axis()] == 1 && placement.rim[placement.last_axis()] > 0 &&
                  !spec.sync->can_sweep()
              ? ". A tile one row high can march, but only under --sync grid, launch or graph"
              : "");
    case Obstacle::windows:
      return fmt::format(
          "--halo {} is too deep for a marching tile of {}: each of its exchanges keeps rows in registers, "
          "and there may be at most {}. "
          "Lower --halo or --nodes-per-thread, or give a higher --block",
          placement.halo, tile, most_marching_exchanges);
    case Obstacle::not_one_block:
      return fmt::format(
          "--sync local needs the torus in one block, but {} takes {} blocks of {}. A block has at most {} "
          "threads: use a smaller torus, more --nodes-per-thread, or --sync grid",
          to_string(plan.size), spec.members, tile, gpu.threads_per_block);
    case Obstacle::not_one_cluster:
      return fmt::format(
          "a cluster holds at most {} blocks, but {} takes {} blocks of {}. "
          "Raise --block or --nodes-per-thread, or use --sync grid",
          gpu.cluster_blocks, to_string(plan.size), spec.members, tile);
    case Obstacle::not_resident:
      return fmt::format(
          "--sync {} needs all blocks on the GPU at once. The {} holds {} blocks of {}, but this needs {}. "
          "Raise --nodes-per-thread, leave it out under --sync grid, or use --sync launch",
          spec.sync->name, gpu.name, gpu.multiprocessors * most_blocks_per_sm(spec, gpu), tile, spec.blocks);
    case Obstacle::shared_memory:
      return fmt::format(
          "a block of {} needs {} of shared memory, but the {} gives a block {}. "
          "Lower --block or --nodes-per-thread, or use --backend global; histograms need none with --summary "
          "atomic",
          tile, format_bytes(spec.shared_bytes), gpu.name, format_bytes(gpu.shared_per_block));
    default:
      return fmt::format("tiles of {} would be more than 2^31. Raise --block or --nodes-per-thread", tile);
  }
}

}  // namespace torus
