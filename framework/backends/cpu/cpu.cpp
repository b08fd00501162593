#include "backends/cpu/cpu.hpp"

#include <omp.h>

#include <algorithm>

#include "backends/layout/estimate.hpp"
#include "backends/layout/layout.hpp"
#include "devices/host/cpu_device.hpp"

namespace torus {
namespace {

KernelSpec cpu_layout(Plan plan, Math math, std::optional<int> threads, bool repeats_rounds) {
  const double operations = operations_of(plan) * static_cast<double>(plan.size.volume() * plan.copies);
  KernelSpec spec{.plan = std::make_shared<Plan>(std::move(plan)),
                  .math = math,
                  .repeats_rounds = repeats_rounds,
                  .skeleton = Skeleton::cpu,
                  .transport = find_policy(transport_policies(), "global", "--backend"),
                  .sync = find_policy(sync_policies(), repeats_rounds ? "grid" : "launch", "--sync"),
                  .summary = summary_policies().data()};
  spec.placement = {.extent = spec.plan->size.sides, .is_reloaded = true};

  // Threads meet at every exchange, which takes microseconds, so each needs some tens of them of work.
  constexpr double operations_per_thread = 2e5;
  spec.cpu_threads = threads.value_or(
      static_cast<int>(std::clamp<double>(operations / operations_per_thread, 1, omp_get_max_threads())));
  // Ctrl-C is noticed between slices.
  constexpr double operations_per_slice = 3e8;
  const auto slices =
      repeats_rounds ? 1
                     : static_cast<std::int64_t>(1 + operations / spec.cpu_threads / operations_per_slice);
  spec.members = divide_up(spec.cpu_threads * slices, spec.plan->copies);
  spec.blocks = divide_up(spec.workers(), slices);
  spec.complete();
  return spec;
}

}  // namespace

Layouts cpu_layouts(const Job& job, const Choices& choices) {
  RunPlans plans = plans_for(job, choices, Delivery::gather);
  return {std::move(plans.start), cpu_layout(std::move(plans.round), job.math, choices.threads, true),
          [math = job.math, threads = choices.threads](Plan plan) {
            return cpu_layout(std::move(plan), math, threads, false);
          }};
}

std::unique_ptr<Engine> make_cpu_engine(const Job& job, const Choices& choices,
                                        std::vector<std::string> notes) {
  Layouts layouts = cpu_layouts(job, choices);
  // Where rounds have nothing to do, the work is all in the previews.
  const bool is_idle = layouts.round.plan->goals.state.empty() && !choices.timed;
  const int threads =
      (is_idle ? layouts.once(
                     plan_preview(job.program, {.records = true, .surveys = true}, Delivery::gather).plan)
               : layouts.round)
          .cpu_threads;
  return make_compiled_engine(
      job, std::make_unique<CpuDevice>(), std::move(layouts),
      {.backend = "cpu",
       .exact = job.math == Math::strict,
       .threads = threads,
       .flags = flags_for({.backend = "cpu", .as_written = choices.as_written, .threads = threads}),
       .notes = std::move(notes)});
}

}  // namespace torus
