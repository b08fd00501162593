#include "backends/inspect.hpp"

#include "backends/auto/tuner.hpp"
#include "backends/backends.hpp"
#include "backends/compiled/gpu_engine.hpp"
#include "backends/layout/layout.hpp"
#include "core/fail.hpp"
#include "devices/cuda/gpu_device.hpp"
#include "devices/cuda/nvrtc.hpp"

namespace torus {
namespace {

GpuLimits planning_limits(const Choices& choices, int architecture) {
  GpuLimits gpu = choices.emulate || !why_no_gpu().empty() ? h100_limits() : gpu_limits(choices.device);
  if (architecture == 0 || architecture == gpu.architecture) return gpu;
  gpu = architecture < 90 ? rtx3060_laptop_limits() : h100_limits();
  gpu.architecture = architecture;
  return gpu;
}

KernelSpec plan_kernel(const Job& job, Choices choices, const GpuLimits& gpu) {
  require_one_of(choices.backend, backend_names(), "--backend");
  // A model that carries no field has a kernel to show only as it would be timed.
  choices.timed = true;
  if (choices.backend == "auto") choices = choose_for_gpu(job, choices, gpu, false);
  if (!is_gpu_backend(choices.backend))
    refuse("--backend {} has no GPU kernel. Use --backend shuffle, shared or global", choices.backend);
  return gpu_layouts(job, choices, gpu).round;
}

}  // namespace

std::string emit_kernel(const Job& job, const Choices& choices, Listing listing, int architecture) {
  const GpuLimits gpu = planning_limits(choices, architecture);
  std::string source = kernel_source(plan_kernel(job, choices, gpu), Platform::cuda);
  if (listing == Listing::source) return source;
  return compile_for_gpu(source, gpu.architecture, job.math, GpuCode::ptx);
}

NodeMap map_nodes(const Job& job, const Choices& choices) {
  const GpuLimits gpu = planning_limits(choices, 0);
  const KernelSpec spec = plan_kernel(job, choices, gpu);
  const auto seat_of = [spec](Vec node) {
    const Owner owner = owner_of(spec.placement, node);
    return Seat{spec.member_for(owner.tile), owner.thread / warp_size, owner.thread % warp_size};
  };
  return {std::string(spec.transport->name), gpu.name, flags_for(choices_for(spec, choices)),
          describe_layout(spec), seat_of};
}

}  // namespace torus
