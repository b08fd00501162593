// The emulator's built-ins are CUDA's: one kernel checks them in the emulator, and on a GPU if there is one.
#include "core/files.hpp"
#include "devices/cuda/gpu_device.hpp"
#include "devices/cuda/nvrtc.hpp"
#include "devices/small_kernel.hpp"
#include "support/catch.hpp"
#include "support/environment.hpp"

using namespace torus;

namespace {

std::string built_ins() { return read_file("tests/devices/built_ins.cuh"); }
const Entry built_ins_entry{.name = "built_ins", .blocks = 2, .threads = 64, .is_cooperative = true};
const std::vector<int> all_checks_hold{128 * 28, 0};

}  // namespace

TEST_CASE("the emulator has CUDA's built-ins") {
  Emulator emulator(GENERATE(1, 2, 3));
  CHECK(test::output_of(*emulator.load(test::emulated_text(built_ins(), {built_ins_entry})), 0, 2) ==
        all_checks_hold);
}

TEST_CASE("NVRTC takes the same calls of them") {
  if (!nvrtc_status().problem.empty()) return test::skip_part(nvrtc_status().problem);
  CHECK_THAT(compile_for_gpu(built_ins(), 86, Math::strict, GpuCode::ptx), has_text("shfl.sync.up"));
}

TEST_CASE("__device__ variables start anew with each load, and last from launch to launch") {
  const KernelCode code = test::emulated_text(R"(
    __device__ int plain = 10;
    struct Policy {
      static inline __device__ int member = 20;
    };
    template <int N>
    __device__ int& inside() { static __device__ int value = N; return value; }
    __global__ void count(int* out) { out[0] = ++plain, out[1] = ++Policy::member, out[2] = ++inside<30>(); })",
                                              {{"count"}});
  Emulator emulator(1);
  auto first = emulator.load(code);
  CHECK(test::output_of(*first, 0, 3) == std::vector{11, 21, 31});
  CHECK(test::output_of(*emulator.load(code), 0, 3) == std::vector{11, 21, 31});
  CHECK(test::output_of(*first, 0, 3) == std::vector{12, 22, 32});
  first.reset();
  CHECK(test::output_of(*emulator.load(code), 0, 3) == std::vector{11, 21, 31});
}

TEST_CASE("a GPU's built-ins give what the emulator's do", "[gpu]") {
  if (const std::string reason = why_no_gpu(); !reason.empty()) return test::skip_part(reason);
  const auto gpu = make_gpu_device(0, 0);
  std::vector<int> numbers(2);
  const Buffer buffer = gpu->allocate(sizeof(int[2]));
  void* out = buffer.get();
  void* parameter = &out;
  gpu->upload(out, numbers.data(), sizeof(int[2]));
  const auto kernel = gpu->load({built_ins(), {built_ins_entry}});
  kernel->launch(0, &parameter);
  gpu->download(numbers.data(), out, sizeof(int[2]));
  CHECK(numbers == all_checks_hold);
}
