// NVIDIA's driver, loaded on first use, so that the program builds and starts without it.
#pragma once

#include <string>
#include <vector>

#include "devices/gpu_limits.hpp"

namespace torus::cuda {

using Handle = void*;  // a context, module, function, stream, event or graph

struct DriverStatus {
  int version = 0;  // 13000 for CUDA 13.0
  std::vector<GpuLimits> gpus;
  std::string problem;  // empty if there is a GPU; else the cause and the way out
};

const DriverStatus& driver_status();

void* driver_symbol(const char* name);
// Throws with the driver's own words and what to do.
[[noreturn]] void fail_with(int result, const char* call);

// One function of the driver. Its arguments are typed here, since cuda.h may not be installed.
template <class... Args>
class Function {
 public:
  explicit Function(const char* name) : name_(name), address_(driver_symbol(name)) {}

  int attempt(Args... args) const { return reinterpret_cast<int (*)(Args...)>(address_)(args...); }
  void operator()(Args... args) const {
    if (const int result = attempt(args...)) fail_with(result, name_);
  }

 private:
  const char* name_;
  void* address_;
};

// Makes a GPU the one that this thread's calls go to.
void use_gpu(int ordinal);

}  // namespace torus::cuda
