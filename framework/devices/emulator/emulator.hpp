// A device that compiles the GPU kernels' own text with the host compiler, and runs a fiber per thread.
#pragma once

#include "devices/emulator/scheduler.hpp"
#include "devices/host/cpu_device.hpp"

namespace torus {

class Emulator : public CpuDevice {
 public:
  // A user's code is taken to loop for ever if, for `patience_seconds` of the processor's time, no thread
  // ends or calls note_progress(). Many threads are given longer.
  explicit Emulator(std::uint64_t schedule_seed, double patience_seconds = 2)
      : state_{std::mt19937_64(schedule_seed), patience_seconds} {}

  Platform platform() const override { return Platform::emulated; }
  std::string name() const override { return "emulator"; }
  std::unique_ptr<Kernel> load(const KernelCode& code) override;
  Buffer allocate(std::int64_t bytes) override;
  Timing time(const std::function<void()>& work) override;

  // The neighbour values that kernels were seen to obtain so far, by where they came from.
  const LinkCounts& links_seen() const { return state_.seen; }

 private:
  EmulatorState state_;
};

}  // namespace torus
