#include "devices/host/host_device.hpp"

#include <cstring>
#include <new>

#include "core/memory.hpp"

namespace torus {

void HostDevice::require_room(std::int64_t bytes) { require_memory(bytes, "this model"); }

Buffer HostDevice::allocate(std::int64_t bytes) {
  // The CPU's vector loops read a few values past both ends.
  constexpr std::size_t margin = 128;
  constexpr std::align_val_t alignment{margin};
  const std::size_t size = bytes + 2 * margin;
  const Buffer whole(static_cast<char*>(::operator new(size, alignment)),
                     [](char* p) { ::operator delete(p, alignment); });
  return {whole, whole.get() + margin};
}

void HostDevice::clear(void* to, std::int64_t bytes) {
  if (bytes > 0) std::memset(to, 0, bytes);
}

void HostDevice::copy(void* to, const void* from, std::int64_t bytes) {
  if (bytes > 0) std::memcpy(to, from, bytes);
}

}  // namespace torus
