// Stands in for libcuda.so.1, and for an NVRTC that only tells its version, as a machine with the fault that
// $FAULT names. It computes nothing.
#include <cstdlib>
#include <cstring>
#include <map>
#include <string_view>

namespace {

bool has_fault(std::string_view name) {
  const char* fault = std::getenv("FAULT");
  return fault != nullptr && name == fault;
}

template <class T>
int answer(T* out, T value) {
  *out = value;
  return 0;
}

constexpr std::size_t gibibyte = std::size_t{1} << 30;

}  // namespace

#define GIVES(name, result, ...) \
  extern "C" int name(__VA_ARGS__) { return (result); }

GIVES(cuDriverGetVersion,
      answer(out, has_fault("old")           ? 11040
                  : has_fault("new_toolkit") ? 12020
                                             : 99000),
      int* out)
GIVES(cuInit, has_fault("no_gpu") ? 100 : has_fault("mismatch") ? 803 : has_fault("stub") ? 34 : 0)
GIVES(cuStreamSynchronize, has_fault("kernel") ? 700 : has_fault("watchdog") ? 702 : 0)
GIVES(cuDeviceGetCount, answer(out, 1), int* out)
GIVES(cuDeviceTotalMem_v2, answer(out, 6 * gibibyte), std::size_t* out)
GIVES(cuOccupancyMaxActiveBlocksPerMultiprocessor, answer(out, 4), int* out)
GIVES(nvrtcVersion, answer(major, has_fault("old_toolkit") ? 11 : 13) + answer(minor, 0), int* major,
      int* minor)
GIVES(cuGetErrorName, 1)
GIVES(cuGetErrorString, 1)
GIVES(cuDeviceGet, 0)
GIVES(cuDevicePrimaryCtxRetain, 0)
GIVES(cuCtxSetCurrent, 0)
GIVES(cuStreamCreate, 0)
GIVES(cuStreamDestroy_v2, 0)
GIVES(cuMemAlloc_v2, has_fault("crowded") ? 2 : 0)
GIVES(cuMemFree_v2, 0)
GIVES(cuMemsetD8Async, 0)
GIVES(cuMemcpyDtoHAsync_v2, 0)
GIVES(cuModuleLoadData, 0)
GIVES(cuModuleUnload, 0)
GIVES(cuModuleGetFunction, 0)
GIVES(cuFuncSetAttribute, 0)
GIVES(cuFuncGetAttribute, 0)
GIVES(cuLaunchKernel, 0)
GIVES(cuLaunchCooperativeKernel, 0)

extern "C" int cuDeviceGetName(char* name, int room) {
  std::strncpy(name, "Fake GPU", room);
  return 0;
}

extern "C" int cuMemGetInfo_v2(std::size_t* free, std::size_t* total) {
  *free = 5 * gibibyte;
  *total = 6 * gibibyte;
  return 0;
}

// A laptop's sm_86, by the numbers of CUdevice_attribute.
extern "C" int cuDeviceGetAttribute(int* value, int attribute) {
  std::map<int, int> values{{1, 1024},     {13, 1425000}, {16, 30}, {36, 7001000}, {37, 192},
                            {38, 3 << 20}, {39, 1536},    {75, 8},  {76, 6},       {81, 102400},
                            {82, 65536},   {87, 64},      {95, 1},  {97, 101376},  {106, 16}};
  *value = values[attribute];
  return 0;
}
