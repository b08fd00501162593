#include "devices/emulator/emulator.hpp"

#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "core/fail.hpp"
#include "devices/host/host_compiler.hpp"

namespace torus {
namespace {

std::vector<std::string> emulator_options(const KernelCode& code) {
  std::vector<std::string> options{"-Og", "-ffp-contract=off"};
  if (code.has_user_code) options.insert(options.end(), {"-DTORUS_WATCH_LOOPS", "-Wl,--no-undefined"});
  return options;
}

// A user's policy may overrun an array, which must not pass for a crash of torus itself.
void explain_fault(int /*signal*/) {
  constexpr std::string_view text =
      "torus: error: the emulated kernel touched memory that it does not own. Check the sizes of the "
      "arrays in your policy: config.blocks and group_threads count the blocks and their threads\n";
  [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, text.data(), text.size());
  ::_exit(static_cast<int>(Error::Kind::failed));
}

class EmulatedKernel : public Kernel {
 public:
  EmulatedKernel(const KernelCode& code, EmulatorState& state)
      : library_(compile_for_host(code, emulator_options(code))),
        entries_(code.entries),
        // An odd number of pages spreads the stacks over the processor's caches.
        stack_bytes_((code.stack_bytes / 4096 | 1) * 4096),
        state_(state) {
    *library_->find<kernel::EmulatorCalls**>("torus_emulator") = &calls_;
  }

  void launch(int entry, void** parameters) override {
    library_->find<void* (*)()>("torus_use_thread_locals")();
    const EmulatedGrid grid{entries_[entry], stack_bytes_, library_->thread_locals()};
    const HostEntry start = entries_in(*library_)[entry];
    emulate(grid, calls_, state_, [&] { start(parameters); });
  }

 private:
  std::unique_ptr<SharedLibrary> library_;
  std::vector<Entry> entries_;
  std::int64_t stack_bytes_;
  EmulatorState& state_;
  kernel::EmulatorCalls calls_{};
};

}  // namespace

std::unique_ptr<Kernel> Emulator::load(const KernelCode& code) {
  if (code.has_user_code) std::signal(SIGSEGV, explain_fault);
  return std::make_unique<EmulatedKernel>(code, state_);
}

// All ones are a NaN, so a value that nothing wrote shows in the result.
Buffer Emulator::allocate(std::int64_t bytes) {
  Buffer buffer = CpuDevice::allocate(bytes);
  std::fill_n(buffer.get(), bytes, '\xff');
  return buffer;
}

Timing Emulator::time(const std::function<void()>& /*work*/) {
  refuse("--emulate checks results and is never timed: its speed says nothing about a GPU's");
}

}  // namespace torus
