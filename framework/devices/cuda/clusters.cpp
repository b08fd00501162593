#include "devices/cuda/clusters.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/cache.hpp"
#include "core/fail.hpp"
#include "core/text.hpp"
#include "devices/cuda/nvrtc.hpp"

namespace torus::cuda {
namespace {

constexpr int most_cluster_blocks = 16;  // that the kernels are written for

CUlaunchConfig launch_of(const Entry& entry) {
  return {static_cast<unsigned>(entry.blocks),      1, 1, static_cast<unsigned>(entry.threads), 1, 1,
          static_cast<unsigned>(entry.shared_bytes)};
}

int ask_for_largest_cluster(CUdevice device, const GpuLimits& gpu) {
  const std::string image = trial_kernel(gpu.architecture);
  // The context is given back, since this GPU may only be listed.
  CUcontext context = nullptr;
  cuDevicePrimaryCtxRetain(&context, device);
  const Owned<CUcontext> retained(context,
                                  [device](CUcontext) { cuDevicePrimaryCtxRelease_v2.attempt(device); });
  cuCtxPushCurrent_v2(context);
  const Owned<CUcontext> pushed(context, [](CUcontext popped) { cuCtxPopCurrent_v2.attempt(&popped); });

  const auto module = own(cuModuleUnload, cuModuleLoadData, image.data());
  CUfunction function = nullptr;
  cuModuleGetFunction(&function, module.get(), "trial");
  cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, gpu.shared_per_block);
  cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED, 1);
  const CUlaunchConfig launch = launch_of({.blocks = std::int64_t{most_cluster_blocks} * gpu.multiprocessors,
                                           .threads = gpu.threads_per_block,
                                           .shared_bytes = gpu.shared_per_block});
  int blocks = 0;
  cuOccupancyMaxPotentialClusterSize(&blocks, function, &launch);
  return std::min(blocks, most_cluster_blocks);
}

}  // namespace

int largest_cluster(int ordinal, const GpuLimits& gpu) {
  try {
    const CUdevice device = handle_of(ordinal);
    CUuuid identity{};  // each MIG slice has its own
    cuDeviceGetUuid_v2(&identity, device);
    const std::string key =
        fmt::format("largest cluster {} {} {}", driver_version().text(), gpu.multiprocessors,
                    std::string_view(identity.bytes, sizeof identity.bytes));
    if (const auto known = cache_find(key)) return std::atoi(known->c_str());
    const int blocks = ask_for_largest_cluster(device, gpu);
    cache_store(key, std::to_string(blocks));
    return blocks;
  } catch (const Error& error) {
    // A GPU that is busy or full can still be listed and planned for, and each kernel is checked when loaded.
    if (error.kind() == Error::Kind::interrupted) throw;
    return gpu.cluster_blocks;
  }
}

void prepare_cluster(CUfunction function, const Entry& entry, const GpuLimits& gpu) {
  cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED, 1);
  const CUlaunchConfig launch = launch_of(entry);  // the cluster's size is in the function's own code
  int clusters = 0;
  // An error is left for the launch to report, so that a kernel which can run is never refused.
  if (cuOccupancyMaxActiveClusters.attempt(&clusters, function, &launch) == CUDA_SUCCESS && clusters == 0)
    refuse(
        "the {} has no room for a cluster of {} blocks, each with {} threads and {} of shared memory. Raise "
        "--nodes-per-thread, or use another --sync",
        gpu.name, entry.cluster_blocks, entry.threads, format_bytes(entry.shared_bytes));
}

}  // namespace torus::cuda
