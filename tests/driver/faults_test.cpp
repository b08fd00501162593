// Each fault of a GPU's set-up has its own message, with the way out. A fake driver plays the faults.
#include "devices/cuda/nvrtc.hpp"
#include "driver/fake_machine.hpp"
#include "support/catch.hpp"

using namespace torus;
using namespace torus::test;

TEST_CASE("a driver that cannot serve says why") {
  CHECK_THAT(outcome_with({"DRIVER=11040"}, run_on_gpu),
             has_text("status 3") && has_text("CUDA 11.4") && has_text("Update"));
  CHECK_THAT(outcome_with({"FAULT=no_gpu"}, run_on_gpu),
             has_text("status 3") && has_text("CUDA_VISIBLE_DEVICES"));
  CHECK_THAT(outcome_with({"FAULT=mismatch"}, run_on_gpu), has_text("status 3") && has_text("reboot"));
  CHECK_THAT(outcome_with({"FAULT=stub"}, run_on_gpu),
             has_text("status 3") && has_text("stub") && has_text("Install NVIDIA's driver"));

  // A library that cannot be loaded also hides a real one.
  const TemporaryFolder folder;
  write_file(folder / "libcuda.so.1", "");
  CHECK_THAT(outcome_with({"LD_LIBRARY_PATH=" + folder.path().string()}, run_on_gpu),
             has_text("status 3") && has_text("no NVIDIA driver") && has_text("Install NVIDIA's driver") &&
                 has_text("--emulate"));
}

TEST_CASE("a toolkit that cannot serve says why") {
  CHECK_THAT(outcome_with({"TORUS_NVRTC=/nowhere"}, run_on_gpu),
             has_text("status 3") && has_text("NVRTC") && has_text("Install CUDA Toolkit"));

  CHECK_THAT(outcome_with({FakeToolkit(false).alone()}, run_on_gpu),
             has_text("status 3") && has_text("CUDA headers") && has_text("cuda/lib/libnvrtc.so") &&
                 has_text("Install the whole CUDA Toolkit"));

  const FakeToolkit fake;
  const std::string toolkit = fake.alone();
  CHECK_THAT(outcome_with({toolkit, "FAULT=old_toolkit"}, run_on_gpu),
             has_text("status 3") && has_text("NVRTC 11.0 is too old") && has_text("12.0 or later"));
  CHECK_THAT(outcome_with({toolkit, "DRIVER=12020"}, run_on_gpu), has_text("status 3") &&
                                                                      has_text("too old for this toolkit") &&
                                                                      has_text("install a CUDA 12 toolkit"));
}

TEST_CASE("auto goes on without a GPU or a compiler, and says so") {
  const std::vector<std::string> run{"run", "yardstick", "--size", "8x8"};
  CHECK_THAT(outcome_with({"DRIVER=11040"}, run),
             has_text("status 0") && has_text("--backend cpu") && has_text("too old"));
  const ProcessResult bare = run_process({test::torus_program(), "run", "yardstick"},
                                         {.environment = {"TORUS_CXX=/nowhere", "TORUS_NVRTC=/nowhere"}});
  CHECK(bare.status == 0);
  CHECK_THAT(bare.out + bare.err, has_text("--backend reference") && has_text("no C++ compiler"));
}

TEST_CASE("a GPU that cannot do the work says why") {
  if (!nvrtc_status().problem.empty()) return test::skip_part(nvrtc_status().problem);
  const auto with = [](const std::vector<std::string>& more) {
    std::vector<std::string> words = run_on_gpu;
    words.insert(words.end(), more.begin(), more.end());
    return outcome_with({"FAULT=none"}, words);
  };
  CHECK_THAT(with({"--size", "32768x32768"}),
             has_text("status 3") && has_text("24.0 GiB") && has_text("5.0 GiB free"));
  CHECK_THAT(with({"--block", "2048"}), has_text("status 3") && has_text("limit of 1024"));
  CHECK_THAT(with({"--sync", "cluster"}), has_text("status 3") && has_text("sm_86"));
  CHECK_THAT(with({"--device", "1"}), has_text("status 3") && has_text("no GPU 1"));
  CHECK_THAT(outcome_with({"FAULT=crowded"}, run_on_gpu),
             has_text("status 3") && has_text("ran out of memory") && has_text("Close other programs"));
  CHECK_THAT(outcome_with({"FAULT=kernel"}, run_on_gpu),
             has_text("status 1") && has_text("faulted") && has_text("--emulate"));
  CHECK_THAT(outcome_with({"FAULT=watchdog"}, run_on_gpu), has_text("status 1") && has_text("watchdog"));
}
