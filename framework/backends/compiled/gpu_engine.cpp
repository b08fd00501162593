#include "backends/compiled/gpu_engine.hpp"

#include "backends/layout/layout.hpp"
#include "devices/cuda/gpu_device.hpp"
#include "devices/emulator/emulator.hpp"

namespace torus {

GpuLimits limits_for(const Choices& choices) {
  return choices.emulate ? h100_limits() : gpu_limits(choices.device);
}

Layouts gpu_layouts(const Job& job, const Choices& choices, const GpuLimits& gpu, bool shows_all_fields) {
  RunPlans plans =
      plans_for(job, choices, find_policy(transport_policies(), choices.backend, "--backend")->delivery,
                shows_all_fields);
  const auto round = std::make_shared<Plan>(std::move(plans.round));
  const KernelSpec spec = rank_layouts(round, job.math, choices, gpu, Aim::plain, 1)[0].spec;
  // The shapes that were asked for are the rounds'. Only where nothing is carried do previews do all the
  // work.
  Choices settled = choices;
  if (!round->goals.state.empty() || spec.placement.teams > 1)
    settled.block = settled.nodes_per_thread = std::nullopt;
  return {std::move(plans.start), spec, [math = job.math, settled, gpu](Plan plan) {
            return lay_out_once(std::move(plan), math, settled, gpu);
          }};
}

std::unique_ptr<Engine> make_gpu_engine(const Job& job, const Choices& choices,
                                        std::unique_ptr<Device> device) {
  Layouts layouts = gpu_layouts(job, choices, limits_for(choices));
  if (!device)
    device = choices.emulate ? std::make_unique<Emulator>(choices.schedule_seed)
                             : make_gpu_device(choices.device, choices.allocation_seed);
  Description description{
      .backend = choices.backend,
      .on_gpu = !choices.emulate,
      .emulated = choices.emulate,
      .exact = job.math == Math::strict && layouts.round.transport->delivery == Delivery::gather,
      .flags = flags_for(choices_for(layouts.round, choices)),
      .kernel = describe_layout(layouts.round)};
  return make_compiled_engine(job, std::move(device), std::move(layouts), std::move(description));
}

}  // namespace torus
