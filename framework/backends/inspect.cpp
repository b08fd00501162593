#include "backends/inspect.hpp"

#include "backends/auto/tuner.hpp"
#include "backends/backends.hpp"
#include "backends/compiled/gpu_engine.hpp"
#include "codegen/plain/program.hpp"
#include "core/fail.hpp"
#include "devices/cuda/gpu_device.hpp"
#include "devices/cuda/nvrtc.hpp"
#include "devices/mpi/loading.hpp"
#include "layout/schedule.hpp"
#include "layout/search.hpp"

namespace torus {
namespace {

GpuLimits planning_limits(const Choices& choices, const TargetGpu& target) {
  if (const auto* card = std::get_if<GpuLimits>(&target)) return *card;
  const int architecture = std::get<int>(target);
  GpuLimits gpu =
      choices.emulate || !why_no_gpu(choices.device).empty() ? h100_limits() : gpu_limits(choices.device);
  return architecture == 0 || architecture == gpu.architecture ? gpu : recorded_limits(architecture);
}

// No MPI is needed to plan for any number of ranks.
std::optional<Cut> planned_cut(const Job& job, Choices choices) {
  choices.timed = true;
  return choices.ranks ? std::optional(cut_for(job, choices, mpi::this_launch().processes)) : std::nullopt;
}

Layouts plan_kernels(Job job, Choices choices, const GpuLimits& gpu, bool shows_all_fields = false) {
  if (const std::optional<Cut> cut = planned_cut(job, choices)) job = job_of_part(std::move(job), *cut);
  require_known("backend", choices.backend);
  // A model that carries no field has a kernel to show only as it would be timed.
  choices.timed = true;
  if (choices.backend != "auto" && !is_gpu_backend(choices.backend))
    refuse("--backend {} has no GPU kernel. Use --backend shuffle, shared or global", choices.backend);
  if (choices.is_searched()) choices = choose_for_gpu(job, choices, gpu);
  return gpu_layouts(job, choices, gpu, shows_all_fields);
}

PlannedKernel as_planned(const Layout& layout, const Choices& choices, const GpuLimits& gpu,
                         const std::optional<Cut>& cut) {
  Choices settled = choices_for(layout, choices);
  if (cut) settled.ranks = cut->as_option();
  return {gpu, layout.transport->name, flags_for(settled), describe_layout(layout)};
}

}  // namespace

Explanation explain_round(const Job& job, Choices choices) {
  require_known("backend", choices.backend);
  choices.timed = true;
  choices.as_written |= choices.backend == "reference";
  const Delivery delivery =
      is_gpu_backend(choices.backend) ? find_transport(choices.backend).delivery : Delivery::gather;
  return explain(job.program, plans_for(job, choices, delivery).round);
}

PlannedKernel plan_for_gpu(const Job& job, const Choices& choices, const TargetGpu& target) {
  const GpuLimits gpu = planning_limits(choices, target);
  return as_planned(*plan_kernels(job, choices, gpu).round, choices, gpu, planned_cut(job, choices));
}

std::string emit_kernel(const Job& job, const Choices& choices, Listing listing, const TargetGpu& target) {
  const GpuLimits gpu = within_reach_of_nvrtc(planning_limits(choices, target));
  const SharedLayout layout = plan_kernels(job, choices, gpu).round;
  if (listing == Listing::source) return kernel_source(*layout, Platform::cuda);
  return compile_for_gpu(kernel_code(*layout, Platform::cuda).text, gpu.architecture, job.math, GpuCode::ptx);
}

std::map<std::string, std::string> export_program(const Job& job, const Choices& choices,
                                                  const TargetGpu& target) {
  if (choices.style != Style::plain)
    refuse("only --style plain can be exported. `torus emit` prints the tuned kernel");
  const GpuLimits gpu = planning_limits(choices, target);
  const Layouts layouts = plan_kernels(job, choices, gpu, true);
  // The program may be built for any card, so its launches are short enough for a small one.
  const double round_ns = estimate_ns(*layouts.round, rtx3060_laptop_limits());
  return plain::write_program(job, *layouts.once(layouts.start), *layouts.round, round_ns);
}

NodeMap map_nodes(const Job& job, const Choices& choices, const TargetGpu& target) {
  const GpuLimits gpu = planning_limits(choices, target);
  const SharedLayout layout = plan_kernels(job, choices, gpu).round;
  const std::optional<Cut> cut = planned_cut(job, choices);
  const PlannedKernel planned = as_planned(*layout, choices, gpu, cut);
  const auto place_of = [layout, cut, blocks = planned.kernel.blocks](Vec node) {
    std::int64_t before = 0;
    if (cut)
      cut->for_each_run(index_in(cut->whole.sides, node), 1, [&](int rank, std::int64_t at, std::int64_t) {
        node = place_in(cut->shape.stored, at);
        before = rank * blocks;
      });
    const Owner owner = owner_of(layout->tiling, node);
    return ThreadPlace{before + layout->schedule->group_of(*layout, owner.tile), owner.thread / warp_size};
  };
  return {planned, place_of, network_use(job, choices, planned.kernel), cut,
          cut ? traffic_of(*cut, *layout->plan) : RankTraffic{}};
}

}  // namespace torus
