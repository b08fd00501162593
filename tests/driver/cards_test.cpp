// Each card is judged with the NVRTCs that are at hand, and kernels are planned for what it really offers.
#include <cstdlib>

#include "devices/cuda/nvrtc.hpp"
#include "driver/fake_machine.hpp"
#include "driver/fault.hpp"
#include "support/catch.hpp"

using namespace torus;
using namespace torus::test;

namespace {

const Words list_as_json{"devices", "--json"};
const Words emit_for_cluster{"emit", "thesis", "--as", "ptx", "--arch", "sm_90", "--sync", "cluster"};
const Words run_auto{"run", "yardstick", "--size", "8x8"};

// As a setting; empty, and the case skipped, unless the variable names that real library.
std::string real_nvrtc(const char* variable) {
  const char* library = std::getenv(variable);
  if (!library) skip_part(std::string(variable) + " does not name that release's libnvrtc.so");
  return library ? std::string("TORUS_NVRTC=") + library : "";
}

}  // namespace

TEST_CASE("a card that NVRTC no longer knows is left for the CPU") {
  const FakeToolkit toolkit;
  const Words volta{toolkit.alone(), "CARDS=70"};
  CHECK_THAT(outcome_with(volta, run_auto), has_text("status 0") && has_text("--backend cpu") &&
                                                has_text("sm_70") && has_text("Install a CUDA 12 toolkit"));
  CHECK_THAT(outcome_with(volta, run_on_gpu), has_text("status 3") && has_text("sm_70"));
  CHECK_THAT(outcome_with(volta, list_as_json), has_text("\"can_use_gpu\": false"));
  CHECK_THAT(outcome_with({toolkit.alone(), "CARDS=61"}, run_auto),
             has_text("status 0") && has_text("--backend cpu") && has_text("sm_61 is too old"));
}

TEST_CASE("of several cards, the one that --device names is judged") {
  const FakeToolkit toolkit;
  const auto on = [&](const char* cards, const char* device) {
    Words words = run_on_gpu;
    words.insert(words.end(), {"--device", device});
    return outcome_with({toolkit.alone(), cards}, words);
  };
  CHECK_THAT(on("CARDS=70 86", "0"), has_text("status 3") && has_text("with --device 1"));
  CHECK_THAT(on("CARDS=70 86", "1"), has_text("status 0") && has_text("loaded machine code"));
  CHECK_THAT(on("CARDS=86 70", "1"), has_text("status 3") && has_text("with --device 0"));
  CHECK_THAT(outcome_with({toolkit.alone(), "CARDS=70 86"}, {"devices"}),
             has_text("kernels     no: ") && has_text("kernels     yes, compiled by NVRTC 13.0"));
}

TEST_CASE("a card newer than NVRTC gets PTX, and only what that PTX can use") {
  const FakeToolkit toolkit;
  const Words hopper{toolkit.alone(), "CARDS=90"};
  CHECK_THAT(outcome_with(hopper, run_on_gpu), has_text("status 0") && has_text("loaded .target"));
  CHECK_THAT(outcome_with(hopper, list_as_json),
             has_text("\"can_use_gpu\": true") && has_text("PTX for sm_86") &&
                 has_text("\"cluster_blocks\": 0") && has_text("\"has_async_stores\": false"));
  CHECK_THAT(outcome_with(hopper, {"emit", "yardstick", "--as", "ptx"}),
             has_text("status 3") && has_text("--arch sm_86"));
}

TEST_CASE("when no NVRTC serves, the fault of each is told") {
  const FakeToolkit bare(false), partial;
  const TemporaryFolder folder;
  write_file(folder / "broken.so", "");
  CHECK_THAT(outcome_with({bare.alone() + ":" + partial.library() + ":" + (folder / "broken.so").string(),
                           "FAULT=lacks_headers"},
                          run_on_gpu),
             has_text("status 3") && has_text(bare.library() + ": the CUDA headers") &&
                 has_text(partial.library() + ": NVRTC 13.0 cannot compile") && has_text("nv/target") &&
                 has_text("broken.so: it cannot be loaded"));
}

TEST_CASE("an NVRTC that cannot serve is passed over for one that can") {
  if (!nvrtc_status(90).problem.empty()) return skip_part(nvrtc_status(90).problem);
  const FakeToolkit first;
  const std::string found_first = "CUDA_HOME=" + first.home().string();
  const std::string real = "CUDA_PATH=" + setting("CUDA_HOME", setting("CUDA_PATH", "").c_str());
  if (std::getenv("TORUS_NVRTC")) return skip_part("TORUS_NVRTC turns the search off");
  for (const char* flaw : {"FAULT=lacks_headers", "FAULT=old_toolkit", "FAULT=future_toolkit", "CARDS=90"}) {
    INFO(flaw);
    CHECK_THAT(outcome_with({found_first, real, flaw}, run_on_gpu), has_text("status 0") && has_text("ELF"));
  }
  CHECK_THAT(outcome_with({found_first, real}, run_on_gpu), has_text("loaded machine code of the fake"));
}

TEST_CASE("the driver says how large a cluster may be") {
  if (!nvrtc_status(90).problem.empty()) return skip_part(nvrtc_status(90).problem);
  const TemporaryFolder folder;
  const std::string cache = "TORUS_CACHE=" + folder.path().string();
  const auto listing = [&](const char* also) { return outcome_with({cache, "CARDS=90", also}, {"devices"}); };
  CHECK_THAT(listing("FAULT=busy"), has_text("status 0") && has_text("up to 8 blocks"));
  CHECK_THAT(listing("CLUSTER=16"), has_text("up to 16 blocks") && has_text("loaded"));
  CHECK_THAT(listing("CLUSTER=16"), has_text("up to 16 blocks") && !has_text("loaded"));
  CHECK_THAT(listing("CLUSTER=4"), has_text("up to 4 blocks"));

  const Words eight_blocks{
      "run",     "yardstick", "--backend",          "shared", "--sync", "cluster", "--size", "64x32",
      "--block", "16x16",     "--nodes-per-thread", "1"};
  CHECK_THAT(outcome_with({"CARDS=90"}, eight_blocks), has_text("status 0"));
  CHECK_THAT(outcome_with({"CARDS=90", "CLUSTER=4"}, eight_blocks),
             has_text("status 3") && has_text("cluster"));
  CHECK_THAT(outcome_with({"CARDS=90", "FAULT=no_room_for_cluster"}, eight_blocks),
             has_text("status 3") && has_text("no room for a cluster of 8 blocks"));
}

TEST_CASE("NVRTC 12.0 serves a Volta, a Hopper without st.async, and an RTX 50 by PTX") {
  const std::string nvrtc = real_nvrtc("TORUS_TEST_NVRTC_12_0");
  if (nvrtc.empty()) return;
  CHECK_THAT(outcome_with({nvrtc, "CARDS=70"}, run_on_gpu), has_text("status 0") && has_text("ELF"));
  CHECK_THAT(outcome_with({nvrtc, "CARDS=61"}, run_auto),
             has_text("status 0") && has_text("sm_61 is too old"));
  CHECK_THAT(outcome_with({nvrtc}, {"emit", "thesis", "--as", "ptx", "--arch", "sm_61"}),
             has_text(".target sm_61"));
  CHECK_THAT(outcome_with({nvrtc, "CARDS=90"}, list_as_json),
             has_text("\"cluster_blocks\": 16") && has_text("\"has_async_stores\": false"));
  CHECK_THAT(outcome_with({nvrtc}, emit_for_cluster), has_text(".target sm_90") && !has_text("st.async"));
  for (const char* backend : {"auto", "shuffle", "shared", "global"})
    CHECK_THAT(outcome_with({nvrtc, "CARDS=90"},
                            {"run", "thesis", "--sync", "cluster", "--backend", backend, "--rounds", "2"}),
               has_text("status 0"));
  CHECK_THAT(outcome_with({nvrtc, "CARDS=120"}, run_on_gpu),
             has_text("status 0") && has_text("loaded .target sm_90"));
}

TEST_CASE("NVRTC 12.1 has st.async, and its PTX needs a driver as new") {
  const std::string nvrtc = real_nvrtc("TORUS_TEST_NVRTC_12_1");
  if (nvrtc.empty()) return;
  CHECK_THAT(outcome_with({nvrtc, "CARDS=90", "DRIVER=12000"}, list_as_json),
             has_text("\"can_use_gpu\": true") && has_text("\"has_async_stores\": true"));
  CHECK_THAT(outcome_with({nvrtc}, emit_for_cluster), has_text("st.async"));
  CHECK_THAT(outcome_with({nvrtc, "CARDS=120", "DRIVER=12000"}, run_on_gpu),
             has_text("status 3") && has_text("too old for this toolkit"));
}
