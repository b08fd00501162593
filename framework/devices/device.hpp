// Where generated kernels run: a GPU, the emulator or the CPU. Work is done in the order in which it is
// given.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/engine.hpp"
#include "engine/job.hpp"

namespace torus {

// Device memory, freed with its last owner, on any thread and also after its device. Null if it has no bytes.
using Buffer = std::shared_ptr<char>;

enum class Platform { cuda, emulated, cpu };

// A function that can be launched, and the shape of its launches.
struct Entry {
  std::string name;
  std::int64_t blocks = 1;
  int threads = 1;                // of a block
  std::int64_t shared_bytes = 0;  // of a block, besides its __shared__ variables
  bool is_cooperative = false;    // all blocks must be on the GPU at once
  int cluster_blocks = 0;         // 0: it runs in no cluster
};

// All that a device needs to compile a kernel and launch it.
struct KernelCode {
  std::string text;
  std::vector<Entry> entries;
  Math math = Math::strict;
  bool runs_long = true;         // it repays the host compiler's best efforts
  bool mostly_loads = false;     // it reads many neighbours for the arithmetic that it does
  std::int64_t stack_bytes = 0;  // that an emulated thread needs
  // The text holds a user's file, after `#line 1 "its/path"` and up to a `#line` with another name. A compile
  // error is then bad input, and the emulator watches the text's loops.
  bool has_user_code = false;
};

// Compiled code.
class Kernel {
 public:
  virtual ~Kernel() = default;
  // `parameters` holds the address of each of the entry's arguments.
  virtual void launch(int entry, void** parameters) = 0;
  // Adds what only the compiler knows.
  virtual void describe(KernelDescription& /*description*/) const {}
};

class Device {
 public:
  virtual ~Device() = default;

  virtual Platform platform() const = 0;
  virtual std::string name() const = 0;
  virtual std::optional<int> gpu() const { return std::nullopt; }
  virtual std::unique_ptr<Kernel> load(const KernelCode& code) = 0;

  // Refuses, saying what is needed and what is free.
  virtual void require_room(std::int64_t bytes) = 0;
  virtual Buffer allocate(std::int64_t bytes) = 0;
  // Memory that kernels and the host can both use, though not at once. The host pins it for a GPU.
  virtual Buffer allocate_pinned(std::int64_t bytes) { return allocate(bytes); }
  virtual void clear(void* to, std::int64_t bytes) = 0;
  virtual void copy(void* to, const void* from, std::int64_t bytes) = 0;
  // The caller may change or free `from` as soon as it returns. A small upload does not wait for earlier
  // work.
  virtual void upload(void* to, const void* from, std::int64_t bytes) = 0;
  // Waits for all earlier work.
  virtual void download(void* to, const void* from, std::int64_t bytes) = 0;

  // Returns a way to do again the launches that `launches` makes. They are not run now, and it may
  // ask for nothing but launches.
  virtual std::function<void()> record(std::function<void()> launches) = 0;
  virtual Timing time(const std::function<void()>& work) = 0;
};

}  // namespace torus
