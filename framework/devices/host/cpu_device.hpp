// The host's own processor, with kernels vectorised for it and threaded with OpenMP.
#pragma once

#include "devices/device.hpp"

namespace torus {

class CpuDevice : public Device {
 public:
  Platform platform() const override { return Platform::cpu; }
  std::string name() const override;
  std::unique_ptr<Kernel> load(const KernelCode& code) override;
  Timing time(const std::function<void()>& work) override;

  void require_room(std::int64_t bytes) override;
  Buffer allocate(std::int64_t bytes) override;
  void clear(void* to, std::int64_t bytes) override;
  void copy(void* to, const void* from, std::int64_t bytes) override;
  void upload(void* to, const void* from, std::int64_t bytes) override { copy(to, from, bytes); }
  void download(void* to, const void* from, std::int64_t bytes) override { copy(to, from, bytes); }
  std::function<void()> record(std::function<void()> launches) override { return launches; }
};

}  // namespace torus
