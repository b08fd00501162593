#include "devices/host/cpu_device.hpp"

#include <cstring>
#include <new>

#include "core/host.hpp"
#include "core/memory.hpp"
#include "devices/host/host_compiler.hpp"

namespace torus {
namespace {

class CpuKernel : public Kernel {
 public:
  explicit CpuKernel(const KernelCode& code)
      : library_(compile_for_host(code, options_for(code))), entries_(entries_in(*library_)) {}

  void launch(int entry, void** parameters) override { entries_[entry](parameters); }

 private:
  static std::vector<std::string> options_for(const KernelCode& code) {
    // Nothing looks at floating-point exception flags, and saying so lets floor() and ?: be vectorised.
    std::vector<std::string> options{"-march=native", "-fno-trapping-math",
                                     code.entries[0].threads > 1 ? "-fopenmp" : "-fopenmp-simd",
                                     code.math == Math::strict ? "-ffp-contract=off" : "-ffp-contract=fast"};
#ifdef __x86_64__
    // A neighbour's 512 bits always lie in two cache lines, which costs more than the width gains.
    options.emplace_back(code.mostly_loads ? "-mprefer-vector-width=256" : "-mprefer-vector-width=512");
#endif
    options.emplace_back(code.runs_long ? "-O3" : "-O1");
    return options;
  }

  std::unique_ptr<SharedLibrary> library_;
  const HostEntry* entries_;
};

}  // namespace

std::string CpuDevice::name() const { return cpu_name(); }

std::unique_ptr<Kernel> CpuDevice::load(const KernelCode& code) { return std::make_unique<CpuKernel>(code); }

Timing CpuDevice::time(const std::function<void()>& work) {
  const Stopwatch stopwatch;
  work();
  return {stopwatch.seconds()};
}

void CpuDevice::require_room(std::int64_t bytes) { require_memory(bytes, "this model"); }

Buffer CpuDevice::allocate(std::int64_t bytes) {
  // The CPU's vector loops read a few values past both ends.
  constexpr std::size_t margin = 128;
  constexpr std::align_val_t alignment{margin};
  const std::size_t size = bytes + 2 * margin;
  const Buffer whole(static_cast<char*>(::operator new(size, alignment)),
                     [](char* p) { ::operator delete(p, alignment); });
  return {whole, whole.get() + margin};
}

void CpuDevice::clear(void* to, std::int64_t bytes) {
  if (bytes > 0) std::memset(to, 0, bytes);
}

void CpuDevice::copy(void* to, const void* from, std::int64_t bytes) {
  if (bytes > 0) std::memcpy(to, from, bytes);
}

}  // namespace torus
