// NVIDIA's run-time compiler. It is loaded on first use, and needs no GPU.
#pragma once

#include <filesystem>
#include <string>

#include "engine/job.hpp"

namespace torus {

struct NvrtcStatus {
  int major = 0, minor = 0;
  std::filesystem::path headers;
  std::string problem;  // empty if it can compile; else the cause and the way out

  std::string version() const;  // empty if it is missing
};

// Looks at $TORUS_NVRTC (the library's path) if it is set, else in the toolkit's usual places.
const NvrtcStatus& nvrtc_status();

enum class GpuCode { machine, ptx };

// Compiles through the cache. `architecture` is 86 for sm_86. Safe to call from several threads.
std::string compile_for_gpu(const std::string& source, int architecture, Math math, GpuCode code,
                            bool has_user_code = false);

}  // namespace torus
