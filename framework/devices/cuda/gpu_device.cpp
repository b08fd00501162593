#include "devices/cuda/gpu_device.hpp"

#include <algorithm>
#include <array>
#include <random>

#include "core/fail.hpp"
#include "core/resources.hpp"
#include "core/text.hpp"
#include "devices/cuda/driver.hpp"
#include "devices/cuda/nvrtc.hpp"

namespace torus {
namespace {

using cuda::Function;
using cuda::Handle;
using Owned = std::shared_ptr<void>;

// Makes a driver object with `create(&handle)`, to be destroyed by the function of that name.
template <class Create>
Owned own(const char* destroy, Create create) {
  Handle handle = nullptr;
  create(&handle);
  return {handle, [destroy](Handle each) { Function<Handle>(destroy).attempt(each); }};
}

class GpuKernel : public Kernel {
 public:
  GpuKernel(const KernelCode& code, const GpuLimits& gpu, Handle stream) : gpu_(gpu), stream_(stream) {
    const std::string compiled = compile_for_gpu(code.text, gpu.architecture, code.math, GpuCode::machine);
    module_ = own("cuModuleUnload", [&](Handle* module) {
      Function<Handle*, const void*>{"cuModuleLoadData"}(module, compiled.data());
    });
    for (const Entry& entry : code.entries) functions_.push_back(prepare(entry));
  }

  void launch(int entry, void** parameters) override {
    using U = unsigned;
    static const Function<Handle, U, U, U, U, U, U, U, Handle, void**> together("cuLaunchCooperativeKernel");
    static const Function<Handle, U, U, U, U, U, U, U, Handle, void**, void**> ordinary("cuLaunchKernel");
    const Loaded& f = functions_[entry];
    if (f.is_cooperative)
      return together(f.handle, f.blocks, 1, 1, f.threads, 1, 1, f.shared_bytes, stream_, parameters);
    ordinary(f.handle, f.blocks, 1, 1, f.threads, 1, 1, f.shared_bytes, stream_, parameters, nullptr);
  }

  // Of several entries, the most demanding.
  void describe(KernelDescription& description) const override {
    constexpr int local_bytes = 3, registers = 4;  // of CUfunction_attribute
    description.occupancy = 1;
    for (const Loaded& function : functions_) {
      const auto raise = [&](int& most, int attribute) {
        int value = 0;
        Function<int*, int, Handle>{"cuFuncGetAttribute"}(&value, attribute, function.handle);
        most = std::max(most, value);
      };
      raise(description.local_bytes, local_bytes);
      raise(description.registers, registers);
      description.occupancy =
          std::min<double>(description.occupancy,
                           1.0 * function.blocks_per_sm * function.threads / gpu_.threads_per_multiprocessor);
    }
  }

 private:
  struct Loaded : Entry {
    Handle handle = nullptr;
    int blocks_per_sm = 0;
  };

  Loaded prepare(const Entry& entry) const {
    Loaded function{entry};
    Function<Handle*, Handle, const char*>{"cuModuleGetFunction"}(&function.handle, module_.get(),
                                                                  entry.name.c_str());
    constexpr int max_dynamic_shared = 8, large_clusters = 14;  // of CUfunction_attribute
    const Function<Handle, int, int> set("cuFuncSetAttribute");
    set(function.handle, max_dynamic_shared, static_cast<int>(entry.shared_bytes));
    if (entry.cluster_blocks > 0) set(function.handle, large_clusters, 1);
    Function<int*, Handle, int, std::size_t>{"cuOccupancyMaxActiveBlocksPerMultiprocessor"}(
        &function.blocks_per_sm, function.handle, entry.threads, entry.shared_bytes);
    const int room = function.blocks_per_sm * gpu_.multiprocessors;
    if (entry.is_cooperative && entry.blocks > room)
      refuse(
          "this --sync needs all {} blocks on the GPU at once, but the {} holds {} of this kernel. Raise "
          "--nodes-per-thread, or use --sync launch",
          entry.blocks, gpu_.name, room);
    return function;
  }

  const GpuLimits& gpu_;
  Handle stream_;
  Owned module_;
  std::vector<Loaded> functions_;
};

class GpuDevice : public Device {
 public:
  GpuDevice(int ordinal, std::uint64_t allocation_seed)
      : ordinal_(ordinal),
        gpu_(gpu_limits(ordinal)),
        shifts_buffers_(allocation_seed != 0),
        random_(allocation_seed) {
    cuda::use_gpu(ordinal);
    constexpr unsigned non_blocking = 1;
    stream_ = own("cuStreamDestroy_v2", [](Handle* stream) {
      Function<Handle*, unsigned>{"cuStreamCreate"}(stream, non_blocking);
    });
  }

  Platform platform() const override { return Platform::cuda; }
  std::string name() const override { return gpu_.name; }

  std::unique_ptr<Kernel> load(const KernelCode& code) override {
    return std::make_unique<GpuKernel>(code, gpu_, stream());
  }

  void require_room(std::int64_t bytes) override {
    std::size_t free = 0, total = 0;
    cuda::use_gpu(ordinal_);
    Function<std::size_t*, std::size_t*>{"cuMemGetInfo_v2"}(&free, &total);
    if (bytes > static_cast<std::int64_t>(free))
      refuse(
          "this needs {} of GPU memory, and the {} has {} free. Use a smaller torus, --precision f32 or "
          "--backend cpu",
          format_bytes(bytes), gpu_.name, format_bytes(static_cast<std::int64_t>(free)));
  }

  Buffer allocate(std::int64_t bytes) override {
    // Addresses decide which slices of the L2 cache serve a buffer, and slices differ in distance.
    const std::size_t shift = shifts_buffers_ ? random_() % 4096 * 256 : 0;
    cuda::use_gpu(ordinal_);
    const Owned whole = own("cuMemFree_v2", [&](Handle* start) {
      Function<Handle*, std::size_t>{"cuMemAlloc_v2"}(start, bytes + shift);
    });
    return {whole, static_cast<char*>(whole.get()) + shift};
  }

  void clear(void* to, std::int64_t bytes) override {
    static const Function<void*, unsigned char, std::size_t, Handle> set("cuMemsetD8Async");
    if (bytes > 0) set(to, 0, bytes, stream());
  }

  void copy(void* to, const void* from, std::int64_t bytes) override {
    static const Function<void*, const void*, std::size_t, Handle> copy("cuMemcpyDtoDAsync_v2");
    if (bytes > 0) copy(to, from, bytes, stream());
  }

  // From ordinary host memory the driver takes its own copy before it returns.
  void upload(void* to, const void* from, std::int64_t bytes) override {
    static const Function<void*, const void*, std::size_t, Handle> copy("cuMemcpyHtoDAsync_v2");
    if (bytes > 0) copy(to, from, bytes, stream());
  }

  void download(void* to, const void* from, std::int64_t bytes) override {
    static const Function<void*, const void*, std::size_t, Handle> copy("cuMemcpyDtoHAsync_v2");
    static const Function<Handle> finish("cuStreamSynchronize");
    if (bytes > 0) copy(to, from, bytes, stream());
    finish(stream());
  }

  std::function<void()> record(std::function<void()> launches) override {
    constexpr int this_thread_only = 1;
    Function<Handle, int>{"cuStreamBeginCapture_v2"}(stream(), this_thread_only);
    launches();
    const Owned graph = own("cuGraphDestroy", [&](Handle* made) {
      Function<Handle, Handle*>{"cuStreamEndCapture"}(stream(), made);
    });
    const Owned ready = own("cuGraphExecDestroy", [&](Handle* made) {
      Function<Handle*, Handle, unsigned long long>{"cuGraphInstantiateWithFlags"}(made, graph.get(), 0);
    });
    Function<Handle, Handle>{"cuGraphUpload"}(ready.get(), stream());
    return [this, ready] {
      static const Function<Handle, Handle> replay("cuGraphLaunch");
      replay(ready.get(), stream_.get());
    };
  }

  Timing time(const std::function<void()>& work) override {
    if (!clock_probe_) prepare_timing();
    static const Function<Handle, Handle> mark("cuEventRecord");
    mark(events_[0].get(), stream());
    work();
    mark(events_[1].get(), stream());
    void* reading = clock_reading_.get();
    void* parameter = &reading;
    clock_probe_->launch(0, &parameter);

    Timing timing;
    download(&timing.clock_mhz, reading, sizeof timing.clock_mhz);
    float milliseconds = 0;
    Function<float*, Handle, Handle>{"cuEventElapsedTime"}(&milliseconds, events_[0].get(), events_[1].get());
    timing.seconds = milliseconds / 1e3;
    return timing;
  }

 private:
  Handle stream() const {
    cuda::use_gpu(ordinal_);
    return stream_.get();
  }

  void prepare_timing() {
    clock_probe_ = load({std::string(resources().at("kernels/clock_probe.cuh")), {{"torus_kernel"}}});
    clock_reading_ = allocate(sizeof(double));
    for (Owned& event : events_)
      event = own("cuEventDestroy_v2",
                  [](Handle* made) { Function<Handle*, unsigned>{"cuEventCreate"}(made, 0); });
  }

  int ordinal_;
  const GpuLimits& gpu_;
  bool shifts_buffers_;
  std::mt19937_64 random_;
  Owned stream_;
  std::array<Owned, 2> events_;
  std::unique_ptr<Kernel> clock_probe_;
  Buffer clock_reading_;
};

}  // namespace

std::string why_no_gpu() {
  const cuda::DriverStatus& driver = cuda::driver_status();
  if (!driver.problem.empty()) return driver.problem;
  const NvrtcStatus& nvrtc = nvrtc_status();
  if (!nvrtc.problem.empty() || nvrtc.major <= driver.version / 1000) return nvrtc.problem;
  return fmt::format(
      "the NVIDIA driver is too old for this toolkit: it supports CUDA {}, and NVRTC is {}. Update the "
      "driver, "
      "or install a CUDA {} toolkit and set CUDA_HOME to it",
      driver.version / 1000, nvrtc.version(), driver.version / 1000);
}

const GpuLimits& gpu_limits(int ordinal) {
  if (const std::string reason = why_no_gpu(); !reason.empty())
    refuse("no GPU can be used: {}. Without one, --emulate runs the kernel's own source on the CPU", reason);
  const std::vector<GpuLimits>& gpus = cuda::driver_status().gpus;
  if (ordinal < 0 || ordinal >= std::ssize(gpus))
    refuse("there is no GPU {}: this machine has {}, numbered from 0. See `torus devices`", ordinal,
           gpus.size());
  return gpus[ordinal];
}

std::unique_ptr<Device> make_gpu_device(int ordinal, std::uint64_t allocation_seed) {
  return std::make_unique<GpuDevice>(ordinal, allocation_seed);
}

}  // namespace torus
