// The host's own processor, with kernels vectorised for it and threaded with OpenMP.
#pragma once

#include "devices/host/host_device.hpp"

namespace torus {

class CpuDevice : public HostDevice {
 public:
  Platform platform() const override { return Platform::cpu; }
  std::string name() const override;
  std::unique_ptr<Kernel> load(const KernelCode& code) override;
  Timing time(const std::function<void()>& work) override;
};

}  // namespace torus
