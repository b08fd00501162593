// Where generated kernels run: a GPU, the emulator or the CPU. Work is done in the order in which it is
// given.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "codegen/kernel_source.hpp"
#include "engine/engine.hpp"
#include "kernels/arguments.cuh"

namespace torus {

// Device memory, freed with its last owner. Null if it has no bytes.
using Buffer = std::shared_ptr<char>;

class Kernel {
 public:
  virtual ~Kernel() = default;
  virtual void launch(const kernel::Arguments& args) = 0;
  // Adds what only the compiler knows.
  virtual void describe(KernelDescription& /*description*/) const {}
};

class Device {
 public:
  virtual ~Device() = default;

  virtual Platform platform() const = 0;
  virtual std::string name() const = 0;
  virtual std::unique_ptr<Kernel> load(const KernelSpec& spec, const std::string& source) = 0;

  // Refuses, saying what is needed and what is free.
  virtual void require_room(std::int64_t bytes) = 0;
  virtual Buffer allocate(std::int64_t bytes) = 0;
  virtual void clear(void* to, std::int64_t bytes) = 0;
  virtual void upload(void* to, const void* from, std::int64_t bytes) = 0;
  // Waits for all earlier work.
  virtual void download(void* to, const void* from, std::int64_t bytes) = 0;

  // Returns a way to do again the launches that `launches` makes. They are not run now.
  virtual std::function<void()> record(std::function<void()> launches) = 0;
  virtual Timing time(const std::function<void()>& work) = 0;
};

}  // namespace torus
