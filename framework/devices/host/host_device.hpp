#pragma once

#include "devices/device.hpp"

namespace torus {

// The part of a device that is the same wherever its memory is the host's own.
class HostDevice : public Device {
 public:
  void require_room(std::int64_t bytes) override;
  Buffer allocate(std::int64_t bytes) override;
  void clear(void* to, std::int64_t bytes) override;
  void copy(void* to, const void* from, std::int64_t bytes) override;
  void upload(void* to, const void* from, std::int64_t bytes) override { copy(to, from, bytes); }
  void download(void* to, const void* from, std::int64_t bytes) override { copy(to, from, bytes); }
  std::function<void()> record(std::function<void()> launches) override { return launches; }
};

}  // namespace torus
