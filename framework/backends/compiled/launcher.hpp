// One loaded kernel, and the order in which it is launched.
#pragma once

#include <array>
#include <map>
#include <tuple>

#include "backends/compiled/memory.hpp"
#include "backends/compiled/plain_launches.hpp"
#include "devices/device.hpp"

namespace torus {

class Launcher {
 public:
  Launcher(Device& device, FieldMemory& memory, KernelSpec spec);

  const KernelSpec& spec() const { return spec_; }
  const std::string& source() const { return source_; }
  const Kernel& kernel() const { return *kernel_; }
  double load_seconds() const { return load_seconds_; }

  // Clears what the kernel expects to find cleared, and completes `args`. Comes before each run.
  void prepare(kernel::Arguments& args, std::array<char*, 2> written);

  // Returns the work of `rounds` rounds that follow round `done`, ready to start. Leaves args.in as the
  // buffer that will then hold the state.
  std::function<void()> rounds(kernel::Arguments& args, std::uint64_t done, std::uint32_t rounds);

  // Runs the plan once. Its stages write the two buffers in turn, and args.in is only read.
  void once(kernel::Arguments args, std::array<char*, 2> written);

 private:
  struct Stretch {
    std::uint32_t rounds;
    bool enters, leaves;
  };

  std::int64_t sweeps_in(Stretch stretch) const;
  void start(kernel::Arguments args);
  void launch(kernel::Arguments args, bool interruptible = false);
  void launch_stretch(kernel::Arguments args, Stretch stretch);
  std::function<void()> replays(kernel::Arguments args, std::uint64_t done, std::uint32_t rounds);

  Device& device_;
  FieldMemory& memory_;
  KernelSpec spec_;
  std::string source_;
  std::unique_ptr<Kernel> kernel_;
  double load_seconds_ = 0;
  std::optional<PlainLaunches> plain_;
  Buffer workspace_;
  std::map<std::tuple<void*, std::uint32_t, bool, bool>, std::function<void()>> recordings_;
};

}  // namespace torus
