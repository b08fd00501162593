#include "devices/cuda/driver.hpp"

#include <array>
#include <map>
#include <mutex>

#include "core/fail.hpp"
#include "devices/shared_library.hpp"

namespace torus::cuda {
namespace {

// Values of CUresult.
constexpr int out_of_memory = 2, stub_library = 34, no_device = 100, first_fault = 700, launch_timeout = 702,
              last_fault = 719;

const SharedLibrary* driver_library() {
  static const std::unique_ptr<SharedLibrary> library = SharedLibrary::open("libcuda.so.1");
  return library.get();
}

std::string result_text(int result) {
  const char *name = nullptr, *text = nullptr;
  Function<int, const char**>("cuGetErrorName").attempt(result, &name);
  Function<int, const char**>("cuGetErrorString").attempt(result, &text);
  return name && text ? fmt::format("{} ({})", text, name) : fmt::format("error {}", result);
}

int handle_of(int ordinal) {
  int device = 0;
  Function<int*, int>{"cuDeviceGet"}(&device, ordinal);
  return device;
}

GpuLimits limits_of(int device) {
  // The numbers are those of CUdevice_attribute.
  const auto attribute = [&](int number) {
    int value = 0;
    Function<int*, int, int>("cuDeviceGetAttribute").attempt(&value, number, device);
    return value;
  };
  std::array<char, 256> name{};
  std::size_t memory = 0;
  Function<char*, int, int>{"cuDeviceGetName"}(name.data(), name.size() - 1, device);
  Function<std::size_t*, int>{"cuDeviceTotalMem_v2"}(&memory, device);
  const int architecture = 10 * attribute(75) + attribute(76);
  // 8 blocks are portable. The data-centre chips, sm_90 and sm_100, allow 16 on request.
  const int cluster_blocks = attribute(120) == 0 ? 0 : architecture < 110 ? 16 : 8;
  return {.name = name.data(),
          .architecture = architecture,
          .multiprocessors = attribute(16),
          .threads_per_block = attribute(1),
          .threads_per_multiprocessor = attribute(39),
          .blocks_per_multiprocessor = attribute(106),
          .shared_per_block = attribute(97),
          .shared_per_multiprocessor = attribute(81),
          .registers_per_multiprocessor = attribute(82),
          .cluster_blocks = cluster_blocks,
          .f32_per_f64 = attribute(87),
          .cooperative = attribute(95) != 0,
          .watchdog = attribute(17) != 0,
          .clock_mhz = attribute(13) / 1000,
          .memory_clock_mhz = attribute(36) / 1000,
          .memory_bytes_per_second = 2e3 * attribute(36) * attribute(37) / 8,
          .memory_bytes = static_cast<std::int64_t>(memory),
          .l2_bytes = attribute(38)};
}

void find_gpus(DriverStatus& status) {
  constexpr const char* install =
      "Install NVIDIA's driver (under WSL, on the Windows side) and check it with nvidia-smi";
  if (!driver_library()) refuse("no NVIDIA driver was found (libcuda.so.1). {}", install);
  Function<int*>("cuDriverGetVersion").attempt(&status.version);
  if (status.version > 0 && status.version < 12000)
    refuse(
        "the NVIDIA driver is too old: it supports CUDA {}.{}, and 12.0 is needed. Update it to version 525 "
        "or later",
        status.version / 1000, status.version % 1000 / 10);
  const int result = Function<unsigned>("cuInit").attempt(0);
  if (result == stub_library) refuse("only the toolkit's stub of the NVIDIA driver was found. {}", install);
  if (result != 0 && result != no_device)
    refuse("the NVIDIA driver did not start: {}. After a driver update, reboot; check it with nvidia-smi",
           result_text(result));
  int count = 0;
  if (result == 0) Function<int*>{"cuDeviceGetCount"}(&count);
  if (count == 0)
    refuse(
        "the NVIDIA driver offers no GPU. Check nvidia-smi, and that CUDA_VISIBLE_DEVICES does not hide it");
  for (int ordinal = 0; ordinal < count; ++ordinal) status.gpus.push_back(limits_of(handle_of(ordinal)));
}

}  // namespace

const DriverStatus& driver_status() {
  static const DriverStatus status = [] {
    DriverStatus found;
    try {
      find_gpus(found);
    } catch (const Error& error) {
      found.problem = error.what();
    }
    return found;
  }();
  return status;
}

void* driver_symbol(const char* name) {
  void* address = driver_library()->find<void*>(name);
  if (!address) refuse("the NVIDIA driver lacks {}. Update it to version 525 or later", name);
  return address;
}

void fail_with(int result, const char* call) {
  if (result == out_of_memory)
    refuse(
        "the GPU ran out of memory in {}. Close other programs that use it (see nvidia-smi), or use a "
        "smaller torus",
        call);
  if (result == launch_timeout)
    fail(
        "the display's watchdog ended a kernel that ran too long. Use --sync launch, which cuts long rounds "
        "into slices");
  if (result >= first_fault && result <= last_fault)
    fail(
        "a kernel faulted on the GPU: {}. The same command with --emulate, or under compute-sanitizer, shows "
        "where; "
        "--backend cpu avoids it",
        result_text(result));
  fail("the NVIDIA driver failed in {}: {}. Check the GPU with nvidia-smi and `torus devices`", call,
       result_text(result));
}

void use_gpu(int ordinal) {
  // Contexts are kept until the program ends: making one takes a large part of a second.
  static std::map<int, Handle> contexts;
  static std::mutex mutex;
  static const Function<Handle> set_current("cuCtxSetCurrent");
  const std::lock_guard lock(mutex);
  Handle& context = contexts[ordinal];
  if (!context) Function<Handle*, int>{"cuDevicePrimaryCtxRetain"}(&context, handle_of(ordinal));
  set_current(context);
}

}  // namespace torus::cuda
