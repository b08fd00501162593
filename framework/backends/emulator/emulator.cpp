#include "backends/emulator/emulator.hpp"

#include <algorithm>

#include "backends/emulator/scheduler.hpp"
#include "codegen/host_compiler.hpp"
#include "core/fail.hpp"

namespace torus {
namespace {

EmulatedGrid grid_of(const KernelSpec& spec) {
  // Generous, since untouched pages cost nothing: a lightly optimised kernel gives most values a slot of
  // their own.
  std::int64_t ghosts = 0;
  for (const Stencil& stencil : spec.stencils) ghosts += std::ssize(stencil.ghosts);
  const std::int64_t summaries = std::ssize(spec.plan->summaries);
  const std::int64_t windows = spec.skeleton == Skeleton::march
                                   ? spec.window_rows() * spec.placement.halo * spec.plan->exchanges()
                                   : 0;
  const std::int64_t per_cell = 16 * windows * spec.plan->slots() +
                                256L * (16 + spec.plan->slots() * spec.window_rows()) + 2048 * summaries +
                                32L * spec.plan->graph.size();
  const std::int64_t stack =
      24L * 1024 + 2048 * summaries + 1024 * ghosts + spec.placement.patch.volume() * per_cell;
  // An odd number of pages spreads the stacks over the processor's caches.
  EmulatedGrid grid{spec.blocks, spec.placement.block_threads(), spec.shared_bytes,
                    (stack / 4096 | 1) * 4096};
  if (spec.sync->launch == Launch::cooperative) grid.together = spec.blocks;
  if (spec.sync->launch == Launch::cluster)
    grid.together = grid.cluster_blocks = static_cast<int>(spec.members);
  return grid;
}

class EmulatedKernel : public Kernel {
 public:
  EmulatedKernel(const KernelSpec& spec, const std::string& source, std::mt19937_64& random, LinkCounts& seen)
      : library_(compile_for_host(source, {"-Og", "-ffp-contract=off"})),
        grid_(grid_of(spec)),
        random_(random),
        seen_(seen) {
    *library_->find<kernel::EmulatorCalls**>("torus_emulator") = &calls_;
  }

  void launch(const kernel::Arguments& args) override {
    const auto entry = library_->find<void (*)(kernel::Arguments)>("torus_kernel");
    emulate(
        grid_, calls_, [&] { entry(args); }, random_, seen_);
  }

 private:
  std::unique_ptr<SharedLibrary> library_;
  EmulatedGrid grid_;
  std::mt19937_64& random_;
  LinkCounts& seen_;
  kernel::EmulatorCalls calls_{};
};

}  // namespace

std::unique_ptr<Kernel> Emulator::load(const KernelSpec& spec, const std::string& source) {
  return std::make_unique<EmulatedKernel>(spec, source, random_, seen_);
}

// All ones are a NaN, so a value that nothing wrote shows in the result.
Buffer Emulator::allocate(std::int64_t bytes) {
  Buffer buffer = HostDevice::allocate(bytes);
  std::fill_n(buffer.get(), bytes, '\xff');
  return buffer;
}

Timing Emulator::time(const std::function<void()>& /*work*/) {
  refuse("--emulate checks results and is never timed: its speed says nothing about a GPU's");
}

}  // namespace torus
