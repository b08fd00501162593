// What this machine can run, and why not.
#pragma once

#include <string>
#include <vector>

#include "devices/gpu_limits.hpp"

namespace torus {

struct Machine {
  std::vector<GpuLimits> gpus;
  std::string driver, nvrtc;  // versions; empty if missing
  std::string why_no_gpu;    // empty if GPU 0 can be used or lacks only NVRTC; else the cause and the way out
  std::string why_no_nvrtc;  // likewise for compiling kernels
  std::string compiler;      // the host's C++ compiler and its version; empty if there is none
  std::string cpu;
  int cpu_threads = 1;

  // GPU 0, which is the default. why_no_gpu(ordinal) judges any other.
  bool can_use_gpu() const { return why_no_gpu.empty() && why_no_nvrtc.empty(); }
};

// Throws only after Ctrl-C. Starts the CUDA driver, which does not survive fork() without exec().
const Machine& this_machine();

}  // namespace torus
