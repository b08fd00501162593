#include "devices/emulator/stacks.hpp"

#include <sys/mman.h>

#include <memory>

#include "core/fail.hpp"
#include "core/text.hpp"

namespace torus {

FiberStacks::FiberStacks(std::int64_t count, std::int64_t bytes_each) : bytes_each_(bytes_each) {
  // Fresh pages cost more than the threads that run on them.
  thread_local std::shared_ptr<void> mapping;
  thread_local std::int64_t mapped = 0;
  const std::int64_t bytes = count * bytes_each;
  if (bytes > mapped) {
    mapping.reset();
    mapped = 0;
    void* start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (start == MAP_FAILED)
      refuse(
          "emulating {} threads needs {} of address space, which this process cannot have. Use a smaller "
          "torus, or --sync launch",
          count, format_bytes(bytes));
    madvise(start, bytes, MADV_NOHUGEPAGE);
    mapping = {start, [bytes](void* each) { munmap(each, bytes); }};
    mapped = bytes;
  }
  start_ = static_cast<char*>(mapping.get());
}

FiberStacks::Stack FiberStacks::at(std::int64_t number) const {
  // Tops a power of two apart would all compete for the same few lines of the processor's caches.
  const std::int64_t stagger = number % 16 * 256;
  Stack stack;
  stack.context.size = bytes_each_ - stagger;
  stack.context.sp = start_ + (number + 1) * bytes_each_ - stagger;
  return stack;
}

}  // namespace torus
