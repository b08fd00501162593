// A device that compiles the GPU kernels' own text with the host compiler, and runs a fiber per thread.
#pragma once

#include <random>

#include "devices/host/host_device.hpp"

namespace torus {

class Emulator : public HostDevice {
 public:
  explicit Emulator(std::uint64_t schedule_seed) : random_(schedule_seed) {}

  Platform platform() const override { return Platform::emulated; }
  std::string name() const override { return "emulator"; }
  std::unique_ptr<Kernel> load(const KernelCode& code) override;
  Buffer allocate(std::int64_t bytes) override;
  Timing time(const std::function<void()>& work) override;

  // The neighbour values that kernels were seen to obtain so far, by where they came from.
  const LinkCounts& links_seen() const { return seen_; }

 private:
  std::mt19937_64 random_;
  LinkCounts seen_;
};

}  // namespace torus
