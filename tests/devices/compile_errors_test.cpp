// A slip in a user's file is bad input, and the message points to it.
#include <functional>

#include "core/error.hpp"
#include "devices/cuda/nvrtc.hpp"
#include "devices/small_kernel.hpp"
#include "support/catch.hpp"
#include "support/environment.hpp"

using namespace torus;

namespace {

// The exit status and the message.
std::string complaint_of(const std::function<void()>& compile) {
  try {
    compile();
  } catch (const Error& error) {
    return "status " + std::to_string(static_cast<int>(error.kind())) + ": " + error.what();
  }
  return "";
}

void check_messages(const std::function<void(const std::string& file, bool is_users)>& compile) {
  const auto complaint = [&](const std::string& file, bool is_users = true) {
    return complaint_of([&] { compile(file, is_users); });
  };
  const std::string slip = "__global__ void mine(int* out) {\n  while (*out < gaol) {}\n}";
  CHECK_THAT(complaint(slip), has_text("status 2: mine.cuh does not compile") && has_text("\nmine.cuh:2: ") &&
                                  has_text("\n    while (*out < gaol) {}"));
  CHECK_THAT(complaint(slip, false), has_text("status 1") && has_text("generated"));

  std::string many_slips = "__global__ void mine(int* out) {\n";
  for (int k = 0; k < 50; ++k) many_slips += "unknown" + std::to_string(k) + "();\n";
  CHECK_THAT(complaint(many_slips + "}"), has_text("unknown0") && !has_text("unknown3"));

  CHECK_THAT(
      complaint("struct Sync {};\n#line 900 \"kernel.cu\"\n__global__ void mine(int*) { Sync::wait(); }"),
      has_text("status 2: mine.cuh") && has_text("in the kernel that uses it") && has_text("wait"));
  CHECK_THAT(complaint("#include <missing.h>"), has_text("status 2") && has_text("mine.cuh:1: "));
  CHECK_THAT(complaint("__global__ void mine(int*) { asm volatile(\"nonsense.gpu;\"); }"),
             has_text("status 2: mine.cuh") && has_text("nonsense"));
  CHECK_THAT(complaint("__device__ void absent();\n__global__ void mine(int*) { absent(); }"),
             has_text("status 2: mine.cuh") && has_text("absent"));
}

}  // namespace

TEST_CASE("the host compiler's errors point into the user's file") {
  check_messages([](const std::string& file, bool is_users) {
    KernelCode code = test::emulated_text(file, {{"mine"}});
    code.has_user_code = is_users;
    Emulator(1).load(code);
  });
}

TEST_CASE("NVRTC's errors point into the user's file") {
  if (!nvrtc_status().problem.empty()) return test::skip_part(nvrtc_status().problem);
  check_messages([](const std::string& file, bool is_users) {
    compile_for_gpu("// generated\n#line 1 \"mine.cuh\"\n" + file, 86, Math::strict, GpuCode::machine,
                    is_users);
  });
}
