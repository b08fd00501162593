#include "devices/machine.hpp"

#include <omp.h>

#include "core/host.hpp"
#include "devices/cuda/driver.hpp"
#include "devices/cuda/gpu_device.hpp"
#include "devices/cuda/nvrtc.hpp"
#include "devices/host/host_compiler.hpp"

namespace torus {
namespace {

Machine inspect_machine() {
  const cuda::DriverStatus& driver = cuda::driver_status();
  std::vector<GpuLimits> gpus = driver.gpus;
  for (int ordinal = 0; driver.problem.empty() && ordinal < std::ssize(gpus); ++ordinal)
    if (why_no_gpu(ordinal).empty()) gpus[ordinal] = gpu_limits(ordinal);
  const std::string why_not = why_no_gpu();
  const NvrtcStatus& nvrtc = nvrtc_status(why_not.empty() ? gpus[0].architecture : 0);
  return {.gpus = gpus,
          .driver = cuda::driver_version().text(),
          .nvrtc = nvrtc.version(),
          .why_no_gpu = nvrtc.problem.empty() ? why_not : driver.problem,
          .why_no_nvrtc = nvrtc.problem,
          .compiler = host_compiler() ? host_compiler()->version : "",
          .cpu = cpu_name(),
          .cpu_threads = omp_get_max_threads()};
}

}  // namespace

const Machine& this_machine() {
  static const Machine machine = inspect_machine();
  return machine;
}

}  // namespace torus
