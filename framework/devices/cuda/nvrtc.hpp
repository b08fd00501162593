// NVIDIA's run-time compiler. It is loaded on first use, and needs no GPU.
//
// $TORUS_NVRTC, if it is set, holds the library's path, or several with colons between. Else the toolkit's
// usual places are searched. For each architecture the first is taken that compiles a small kernel for it.
// One that the driver can run goes before one that it cannot, and one that makes machine code before one that
// makes PTX.
#pragma once

#include <filesystem>
#include <string>

#include "devices/gpu_limits.hpp"
#include "engine/job.hpp"

namespace torus {

struct NvrtcStatus {
  int major = 0, minor = 0;
  std::filesystem::path headers;
  int target = 0;       // what it compiles for; for a GPU newer than it knows, an older architecture's PTX
  std::string problem;  // empty if it can compile; else the cause and the way out
  std::string why_not_runnable;  // likewise, and this machine's driver must take what it makes

  std::string version() const;  // empty if it is missing
};

// `architecture` is 86 for sm_86, or 0 for any.
const NvrtcStatus& nvrtc_status(int architecture = 0);

// Less what kernels cannot use, given how they would be compiled here. Unchanged if they cannot be compiled.
GpuLimits within_reach_of_nvrtc(GpuLimits gpu);

// `machine` is whatever the driver is to load, so it is PTX for a GPU newer than NVRTC knows.
enum class GpuCode { machine, ptx };

// Compiles through the cache. Safe to call from several threads. `has_user_code` is that of KernelCode.
std::string compile_for_gpu(const std::string& source, int architecture, Math math, GpuCode code,
                            bool has_user_code = false);

// A kernel named `trial` that does next to nothing, as the driver is to load it.
std::string trial_kernel(int architecture);

}  // namespace torus
