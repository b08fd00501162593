// Stands in for libcuda.so.1, and for an NVRTC that only tells its version, as a machine with the fault that
// $FAULT names. It computes nothing.
#include <cstdlib>
#include <cstring>
#include <map>
#include <string_view>

#include "devices/cuda/api.hpp"

using namespace torus::cuda;

namespace {

bool has_fault(std::string_view name) {
  const char* fault = std::getenv("FAULT");
  return fault != nullptr && name == fault;
}

CUresult error_if(std::string_view fault, CUresult error, CUresult otherwise = CUDA_SUCCESS) {
  return has_fault(fault) ? error : otherwise;
}

template <class T>
CUresult answer(T* out, T value) {
  *out = value;
  return CUDA_SUCCESS;
}

constexpr std::size_t gibibyte = std::size_t{1} << 30;

}  // namespace

#define GIVES(name, result, ...) \
  extern "C" CUresult name(__VA_ARGS__) { return (result); }
#define SUCCEEDS(name) GIVES(name, CUDA_SUCCESS)

GIVES(cuDriverGetVersion,
      answer(out, has_fault("old")           ? 11040
                  : has_fault("new_toolkit") ? 12020
                                             : 99000),
      int* out)
GIVES(cuInit, error_if("no_gpu", CUDA_ERROR_NO_DEVICE,
                       error_if("mismatch", CUDA_ERROR_SYSTEM_DRIVER_MISMATCH,
                                error_if("stub", CUDA_ERROR_STUB_LIBRARY))))
GIVES(cuStreamSynchronize,
      error_if("kernel", CUDA_ERROR_ILLEGAL_ADDRESS, error_if("watchdog", CUDA_ERROR_LAUNCH_TIMEOUT)))
GIVES(cuDeviceGetCount, answer(out, 1), int* out)
GIVES(cuDeviceTotalMem_v2, answer(out, 6 * gibibyte), std::size_t* out)
GIVES(cuOccupancyMaxActiveBlocksPerMultiprocessor, answer(out, 4), int* out)
GIVES(cuMemAlloc_v2, error_if("crowded", CUDA_ERROR_OUT_OF_MEMORY))
SUCCEEDS(cuGetErrorName)
SUCCEEDS(cuGetErrorString)
SUCCEEDS(cuDeviceGet)
SUCCEEDS(cuDevicePrimaryCtxRetain)
SUCCEEDS(cuCtxSetCurrent)
SUCCEEDS(cuStreamCreate)
SUCCEEDS(cuStreamDestroy_v2)
SUCCEEDS(cuMemFree_v2)
SUCCEEDS(cuMemsetD8Async)
SUCCEEDS(cuMemcpyDtoHAsync_v2)
SUCCEEDS(cuModuleLoadData)
SUCCEEDS(cuModuleUnload)
SUCCEEDS(cuModuleGetFunction)
SUCCEEDS(cuFuncSetAttribute)
SUCCEEDS(cuFuncGetAttribute)
SUCCEEDS(cuLaunchKernel)
SUCCEEDS(cuLaunchCooperativeKernel)

extern "C" nvrtcResult nvrtcVersion(int* major, int* minor) {
  *major = has_fault("old_toolkit") ? 11 : 13;
  *minor = 0;
  return NVRTC_SUCCESS;
}

extern "C" CUresult cuDeviceGetName(char* name, int room) {
  std::strncpy(name, "Fake GPU", room);
  return CUDA_SUCCESS;
}

extern "C" CUresult cuMemGetInfo_v2(std::size_t* free, std::size_t* total) {
  *total = 6 * gibibyte;
  return answer(free, 5 * gibibyte);
}

// A laptop's sm_86.
extern "C" CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute) {
  std::map<CUdevice_attribute, int> values{{CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 1024},
                                           {CU_DEVICE_ATTRIBUTE_CLOCK_RATE, 1425000},
                                           {CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 30},
                                           {CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE, 7001000},
                                           {CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH, 192},
                                           {CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE, 3 << 20},
                                           {CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR, 1536},
                                           {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 8},
                                           {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 6},
                                           {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR, 102400},
                                           {CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR, 65536},
                                           {CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO, 64},
                                           {CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH, 1},
                                           {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, 101376},
                                           {CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR, 16}};
  return answer(value, values[attribute]);
}
