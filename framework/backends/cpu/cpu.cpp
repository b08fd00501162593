#include "backends/cpu/cpu.hpp"

#include "devices/host/cpu_device.hpp"
#include "layout/schedule.hpp"

namespace torus {

std::unique_ptr<Engine> make_cpu_engine(const Job& job, const Choices& choices,
                                        std::vector<std::string> notes) {
  RunPlans plans = plans_for(job, choices, Delivery::gather);
  const auto lay_out = [math = job.math, asked = choices.threads](Plan plan, bool repeats_rounds = false) {
    return lay_out_for_cpu({std::make_shared<Plan>(std::move(plan)), math, repeats_rounds}, asked);
  };
  Layouts layouts{std::move(plans.start), lay_out(std::move(plans.round), true), lay_out, lay_out};
  // Where rounds have nothing to do, the work is all in the one with outputs.
  SharedLayout busiest = layouts.round;
  if (busiest->plan->goals.state.empty() && !choices.timed)
    busiest =
        layouts.once(plan_round_with_outputs(job.program, {.asked = {.records = true, .surveys = true}}));
  const int threads = busiest->grid.cpu_threads;
  return make_compiled_engine(
      job, std::make_unique<CpuDevice>(), std::move(layouts),
      {.backend = "cpu",
       .exact = job.math == Math::strict,
       .threads = threads,
       .flags = flags_for({.backend = "cpu", .as_written = choices.as_written, .threads = threads}),
       .notes = std::move(notes)});
}

}  // namespace torus
