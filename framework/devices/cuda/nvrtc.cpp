#include "devices/cuda/nvrtc.hpp"

#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>
#include <future>
#include <thread>
#include <vector>

#include "core/cache.hpp"
#include "core/fail.hpp"
#include "core/interrupt.hpp"
#include "devices/compile_errors.hpp"
#include "devices/cuda/driver.hpp"

namespace torus {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> toolkit_folders() {
  std::vector<fs::path> folders;
  for (const char* variable : {"CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX"})
    if (const char* folder = std::getenv(variable)) folders.emplace_back(folder);
  folders.insert(folders.end(), {"/usr/local/cuda", "/opt/cuda"});
  return folders;
}

std::unique_ptr<SharedLibrary> open_nvrtc() {
  if (const char* chosen = std::getenv("TORUS_NVRTC")) return SharedLibrary::open(chosen);
  std::vector<fs::path> folders;
  for (const fs::path& toolkit : toolkit_folders())
    folders.insert(folders.end(), {toolkit / "lib64", toolkit / "lib"});
  folders.emplace_back();  // the system's own search
  for (const fs::path& folder : folders)
    for (const char* name : {"libnvrtc.so.13", "libnvrtc.so.12", "libnvrtc.so"})
      if (auto library = SharedLibrary::open(folder / name)) return library;
  return nullptr;
}

// Headers must match the library, so they are looked for beside it: as NVIDIA, conda, Debian and pip lay them
// out.
fs::path headers_beside(const fs::path& library) {
  const fs::path root = library.parent_path().parent_path();
  for (const fs::path& folder :
       {root / "include", root / "targets/x86_64-linux/include", root / "targets/sbsa-linux/include",
        root.parent_path() / "include", root.parent_path() / "cuda_runtime/include"})
    if (fs::exists(folder / "cooperative_groups.h")) return folder;
  return {};
}

struct Nvrtc {
  std::optional<cuda::NvrtcFunctions> api;
  NvrtcStatus status;

  Nvrtc() {
    if (auto library = open_nvrtc()) api = {std::move(library)};
    if (!api || !api->nvrtcVersion ||
        api->nvrtcVersion(&status.major, &status.minor) != cuda::NVRTC_SUCCESS) {
      status.problem =
          "NVRTC, the CUDA Toolkit's run-time compiler, was not found. Install CUDA Toolkit 12.0 or later, "
          "and set CUDA_HOME if it is not in /usr/local/cuda";
      return;
    }
    Dl_info place{};
    dladdr(reinterpret_cast<void*>(api->nvrtcVersion), &place);
    const fs::path path = fs::weakly_canonical(place.dli_fname);
    status.headers = headers_beside(path);
    // NVRTC opens its second library by name alone, which fails outside the system's search path.
    SharedLibrary::open(path.parent_path() / ("libnvrtc-builtins.so." + status.version()));
    if (status.major < cuda::oldest_version.major) {
      status.problem =
          fmt::format("NVRTC {} is too old. Install CUDA Toolkit 12.0 or later", status.version());
    } else if (status.headers.empty()) {
      status.problem = fmt::format(
          "the CUDA headers (cooperative_groups.h) were not found beside {}. Install the whole CUDA Toolkit, "
          "not only its libraries",
          path.string());
    }
  }

  std::string compile(const std::string& source, const std::vector<std::string>& options, GpuCode code,
                      bool has_user_code) const {
    cuda::nvrtcProgram program = nullptr;
    if (api->nvrtcCreateProgram(&program, source.c_str(), "kernel.cu", 0, nullptr, nullptr) !=
        cuda::NVRTC_SUCCESS)
      fail("NVRTC could not start; the machine may be out of memory");
    const std::unique_ptr<cuda::nvrtcProgram, decltype(api->nvrtcDestroyProgram)> owner(
        &program, api->nvrtcDestroyProgram);
    const auto fetch = [&](auto get_size, auto get) {
      std::size_t size = 0;
      get_size(program, &size);
      std::string bytes(size, '\0');
      get(program, bytes.data());
      return bytes;
    };

    std::vector<const char*> words;
    words.reserve(options.size());
    for (const std::string& option : options) words.push_back(option.c_str());
    const auto result = api->nvrtcCompileProgram(program, static_cast<int>(words.size()), words.data());
    if (result == cuda::NVRTC_ERROR_INVALID_OPTION)
      refuse("NVRTC {} cannot compile with {}. CUDA 13 starts at sm_75, and a new GPU needs a toolkit as new",
             status.version(), options[0]);
    if (result != cuda::NVRTC_SUCCESS) {
      const std::string log = fetch(api->nvrtcGetProgramLogSize, api->nvrtcGetProgramLog);
      if (has_user_code) reject_errors_in(log, source, "for the GPU");
      fail("NVRTC could not compile the generated kernel:\n{}", log.substr(0, 4000));
    }
    if (code == GpuCode::machine) return fetch(api->nvrtcGetCUBINSize, api->nvrtcGetCUBIN);
    std::string bytes = fetch(api->nvrtcGetPTXSize, api->nvrtcGetPTX);
    bytes.pop_back();  // its terminating zero
    return bytes;
  }
};

const Nvrtc& nvrtc() {
  static const Nvrtc instance;
  return instance;
}

// NVRTC cannot be stopped, so it runs on a thread that Ctrl-C leaves behind.
std::string compile_unless_interrupted(const std::string& source, const std::vector<std::string>& options,
                                       GpuCode code, bool has_user_code) {
  std::packaged_task<std::string()> task(
      [=] { return nvrtc().compile(source, options, code, has_user_code); });
  std::future<std::string> result = task.get_future();
  std::thread(std::move(task)).detach();
  while (result.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) throw_if_interrupted();
  return result.get();
}

}  // namespace

std::string NvrtcStatus::version() const { return major == 0 ? "" : fmt::format("{}.{}", major, minor); }

const NvrtcStatus& nvrtc_status() { return nvrtc().status; }

std::string compile_for_gpu(const std::string& source, int architecture, Math math, GpuCode code,
                            bool has_user_code) {
  if (!nvrtc_status().problem.empty()) refuse("{}", nvrtc_status().problem);
  std::vector<std::string> options{
      fmt::format("--gpu-architecture={}_{}", code == GpuCode::ptx ? "compute" : "sm", architecture),
      "--std=c++17", "--device-as-default-execution-space", "--disable-warnings",
      math == Math::strict ? "--fmad=false" : "--fmad=true"};
  std::string key = "nvrtc " + nvrtc_status().version();
  for (const std::string& option : options) key += " " + option;
  key += source;
  // These change nothing in the result. From 12.9 NVRTC has a cache of its own, for which it would start the
  // driver.
  for (const fs::path& folder : {nvrtc_status().headers, nvrtc_status().headers / "cccl"})
    options.push_back("--include-path=" + folder.string());
  if (cuda::Version{nvrtc_status().major, nvrtc_status().minor} >= cuda::Version{12, 9})
    options.emplace_back("--no-cache");
  std::optional<std::string> bytes = cache_find(key);
  if (!bytes) cache_store(key, *(bytes = compile_unless_interrupted(source, options, code, has_user_code)));
  return *bytes;
}

}  // namespace torus
