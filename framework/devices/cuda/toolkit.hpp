// The copies of NVRTC on this machine, each with the headers that belong to it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "devices/cuda/driver.hpp"
#include "devices/cuda/nvrtc.hpp"
#include "devices/device.hpp"

namespace torus::cuda {

// NVRTC found fault with code that is not the user's.
struct CompileFailure : Error {
  explicit CompileFailure(const std::string& whole_log)
      : Error(Kind::failed, "NVRTC could not compile the generated kernel:\n" + whole_log.substr(0, 4000)),
        log(whole_log) {}

  std::string log;
};

struct Toolkit {
  std::filesystem::path library, headers;
  Version version;
  std::vector<int> architectures;  // that it knows, oldest first
  std::string problem;             // what rules it out for any GPU, and the way out
  std::optional<NvrtcFunctions> nvrtc;

  // Through the cache.
  std::string compile(const KernelCode& code, int architecture, GpuCode form) const;
};

// In order of preference; null after the last. Each is loaded when it is first asked for, and then stays.
const Toolkit* toolkit_number(std::size_t number);

}  // namespace torus::cuda
