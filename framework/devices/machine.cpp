#include "devices/machine.hpp"

#include <fmt/format.h>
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
  const NvrtcStatus& nvrtc = nvrtc_status();
  return {.gpus = driver.gpus,
          .driver = driver.version.text(),
          .nvrtc = nvrtc.version(),
          .why_no_gpu = nvrtc.problem.empty() ? why_no_gpu() : driver.problem,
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
