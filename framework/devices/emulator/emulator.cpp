#include "devices/emulator/emulator.hpp"

#include <algorithm>

#include "core/fail.hpp"
#include "devices/emulator/scheduler.hpp"
#include "devices/host/host_compiler.hpp"

namespace torus {
namespace {

class EmulatedKernel : public Kernel {
 public:
  EmulatedKernel(const KernelCode& code, std::mt19937_64& random, LinkCounts& seen)
      : library_(compile_for_host(code.text, {"-Og", "-ffp-contract=off"})),
        entries_(code.entries),
        // An odd number of pages spreads the stacks over the processor's caches.
        stack_bytes_((code.stack_bytes / 4096 | 1) * 4096),
        random_(random),
        seen_(seen) {
    *library_->find<kernel::EmulatorCalls**>("torus_emulator") = &calls_;
  }

  void launch(int entry, void** parameters) override {
    library_->find<void* (*)()>("torus_use_thread_locals")();
    const EmulatedGrid grid{entries_[entry], stack_bytes_, library_->thread_locals()};
    const HostEntry start = entries_in(*library_)[entry];
    emulate(
        grid, calls_, [&] { start(parameters); }, random_, seen_);
  }

 private:
  std::unique_ptr<SharedLibrary> library_;
  std::vector<Entry> entries_;
  std::int64_t stack_bytes_;
  std::mt19937_64& random_;
  LinkCounts& seen_;
  kernel::EmulatorCalls calls_{};
};

}  // namespace

std::unique_ptr<Kernel> Emulator::load(const KernelCode& code) {
  return std::make_unique<EmulatedKernel>(code, random_, seen_);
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
