#include "backends/cpu/cpu.hpp"

#include <omp.h>

#include <algorithm>
#include <chrono>

#include "backends/compiled/host_device.hpp"
#include "backends/layout/estimate.hpp"
#include "backends/layout/layout.hpp"
#include "codegen/host_compiler.hpp"
#include "core/host.hpp"

namespace torus {
namespace {

class CpuKernel : public Kernel {
 public:
  CpuKernel(const KernelSpec& spec, const std::string& source)
      : library_(compile_for_host(source, options_for(spec))),
        entry_(library_->find<void (*)(kernel::Arguments)>("torus_kernel")) {}

  void launch(const kernel::Arguments& args) override { entry_(args); }

 private:
  static std::vector<std::string> options_for(const KernelSpec& spec) {
    // Nothing looks at floating-point exception flags, and saying so lets floor() and ?: be vectorised.
    std::vector<std::string> options{"-march=native", "-fno-trapping-math",
                                     spec.cpu_threads > 1 ? "-fopenmp" : "-fopenmp-simd",
                                     spec.math == Math::strict ? "-ffp-contract=off" : "-ffp-contract=fast"};
#ifdef __x86_64__
    options.emplace_back("-mprefer-vector-width=512");  // or GCC stops at 256 bits
#endif
    // A start or a preview of a small torus takes longer to optimise than to run.
    options.emplace_back(spec.repeats_rounds || spec.stride() > 1 << 22 ? "-O3" : "-O1");
    return options;
  }

  std::unique_ptr<SharedLibrary> library_;
  void (*entry_)(kernel::Arguments);
};

class CpuDevice : public HostDevice {
 public:
  Platform platform() const override { return Platform::cpu; }
  std::string name() const override { return cpu_name(); }

  std::unique_ptr<Kernel> load(const KernelSpec& spec, const std::string& source) override {
    return std::make_unique<CpuKernel>(spec, source);
  }

  Timing time(const std::function<void()>& work) override {
    const auto start = std::chrono::steady_clock::now();
    work();
    return {std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()};
  }
};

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
  return make_compiled_engine(job, std::make_unique<CpuDevice>(), std::move(layouts),
                              {.backend = "cpu",
                               .exact = job.math == Math::strict,
                               .threads = threads,
                               .flags = flags_for({.backend = "cpu", .threads = threads}),
                               .notes = std::move(notes)});
}

}  // namespace torus
