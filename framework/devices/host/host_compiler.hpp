// The machine's own C++ compiler, for the cpu backend and the emulator.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "devices/device.hpp"
#include "devices/shared_library.hpp"

namespace torus {

struct HostCompiler {
  std::string path, version;
};

// $TORUS_CXX if it is set, else the first of c++, g++ and clang++ on the PATH.
const std::optional<HostCompiler>& host_compiler();

// Compiles through the cache and loads. Refuses if there is no compiler.
std::unique_ptr<SharedLibrary> compile_for_host(const KernelCode& code,
                                                const std::vector<std::string>& options);

// The kernels of a compiled text, as kernels/platform/host_entries.cuh lists them.
using HostEntry = void (*)(void** parameters);
inline const HostEntry* entries_in(const SharedLibrary& library) {
  return library.find<const HostEntry*>("torus_entries");
}

}  // namespace torus
