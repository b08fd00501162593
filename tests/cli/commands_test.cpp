#include <sstream>

#include "cli/user.hpp"
#include "devices/machine.hpp"

namespace torus::test {
namespace {

TEST_CASE("every command is listed, and has help with examples") {
  User user;
  const std::string overview = user.succeed({"--help"});
  std::istringstream lines(overview.substr(overview.find("Commands:\n") + 10));
  Words names;
  for (std::string line; std::getline(lines, line) && !line.empty();) {
    const std::string name = names.emplace_back(line.substr(2, line.find(' ', 2) - 2));
    const std::string help = user.succeed({name, "--help"});
    CHECK_THAT(help, has_text("Usage: torus " + name) && has_text("Examples:\n  torus "));
    CHECK(user.succeed({"help", name}) == help);
  }
  for (const char* name : {"run", "verify", "map", "emit", "devices"}) {
    CHECK(std::count(names.begin(), names.end(), name) == 1);
  }
  CHECK(user.succeed({"--version"}).starts_with("torus 0."));
  CHECK_THAT(user.succeed({"bench", "--help"}), !has_text("--serve"));
  user.fail({}, 2, "Usage");
  user.fail({"verfy"}, 2, "Did you mean `torus verify`?");
}

TEST_CASE("a shipped model can be printed and run as a file") {
  User user;
  CHECK_THAT(user.succeed({"models"}), has_text("thesis") && has_text("yardstick"));
  user.write("mine.torus", user.succeed({"models", "thesis"}));
  CHECK(user.digest({"run", "mine.torus", "--backend", "reference"}) ==
        user.digest({"run", "thesis", "--backend", "reference"}));
}

TEST_CASE("verify --json gives a row for each check") {
  const std::string out = User().succeed({"verify", "thesis", "--size", "4x4", "--backend", "cpu", "--json"});
  CHECK_THAT(out, has_text(R"("passed": true)") && has_text(R"("status": "ok")"));
}

TEST_CASE("verify checks what can run and says why the rest cannot") {
  User user;
  const ProcessResult result = user.type({"verify", "thesis", "--size", "12x9", "--rounds", "5"});
  INFO(result.err);
  CHECK(result.status == 0);
  for (const std::string backend : {"shuffle", "shared", "global", "cpu"}) {
    CHECK_THAT(result.out, has_text("ok      " + backend));
  }
  CHECK((result.out.find("emulated") == std::string::npos) == this_machine().can_use_gpu());

  const Words shared{"verify", "thesis", "--size", "12x9", "--rounds", "5", "--backend", "shared", "--block"};
  CHECK_THAT(user.succeed(shared + Words{"8x4,64x64"}),
             has_text("ok      shared --block 8x4") && has_text("skipped shared --block 64x64"));
  user.fail(shared + Words{"64x64"}, 3, "could be checked");
  user.fail({"verify", "thesis", "--sync", "grid,mailbx"}, 2, "mailbox");
}

TEST_CASE("a GPU backend is refused without a GPU, and named as emulated with --emulate") {
  User user;
  user.process.environment = {"CUDA_VISIBLE_DEVICES="};
  const Words run{"run", "thesis", "--size", "12x9", "--rounds", "5", "--backend"};
  user.fail(run + Words{"shared"}, 3, "");
  CHECK_THAT(user.succeed(run + Words{"shared", "--emulate"}), has_text("emulated"));
  CHECK_THAT(user.succeed({"devices"}),
             has_text("GPU       none: ") && has_text("--backend reference   yes"));
  CHECK_THAT(user.succeed({"devices", "--json"}), has_text("\"can_use_gpu\": false"));
}

TEST_CASE("emit prints each backend's own kernel") {
  User user;
  CHECK_THAT(user.succeed({"emit", "yardstick", "--as", "cuda", "--backend", "shuffle"}), has_text("__shfl"));
  user.succeed({"emit", "yardstick", "--backend", "shared", "-o", "k.cu"});
  CHECK_THAT(user.read("k.cu"), has_text("__global__"));
  user.fail({"emit", "yardstick", "--as", "sass"}, 2, "ptx");
  user.fail({"emit", "yardstick", "--arch", "ampere"}, 2, "sm_");
  if (this_machine().why_no_nvrtc.empty()) {
    CHECK_THAT(user.succeed({"emit", "yardstick", "--as", "ptx", "--arch", "sm_86"}),
               has_text(".target sm_86"));
  } else {
    user.fail({"emit", "yardstick", "--as", "ptx"}, 3, "NVRTC");
  }
}

TEST_CASE("map counts reads by mechanism, and draws the blocks") {
  User user;
  const Words map{"map", "yardstick", "--block", "16x16"};
  CHECK_THAT(user.succeed({"map", "thesis", "--size", "256x39", "--block", "256", "--json"}),
             has_text("\"blocks\": 39,"));
  const std::string json = user.succeed(map + Words{"--json", "-o", "map.png"});
  for (const char* text :
       {"\"blocks\": 49,", "\"surplus_threads\": 2544,", "\"all\": 40000,", "\"shuffle\": 28600,",
        "\"shared\": 8600,", "\"global\": 2800,", "\"wrapping\": 400\n", "\"diameter\": 100,",
        "\"mean_hops\": 50.0,", "\"bisection\": 400\n"}) {
    CHECK_THAT(json, has_text(text));
  }
  CHECK(user.read("map.png").substr(1, 3) == "PNG");
  CHECK_THAT(user.succeed(map),
             has_text("28600") && has_text("\nAAAAAAAAAAAAAAAAB") && has_text("\naaaaaaaaaaaaaaaab"));
}

TEST_CASE("map and explain plan for a card that is not here") {
  User user;
  // Each node has a thread of its own only on the larger card.
  const Words map{"map", "yardstick", "--size", "300x300", "--json", "--arch"};
  const std::string one_each = "\"nodes_per_thread\": \"1x1\"";
  CHECK_THAT(user.succeed(map + Words{"H200"}), has_text("NVIDIA H200") && has_text(one_each));
  CHECK_THAT(user.succeed(map + Words{"RTX 3060 Laptop"}), has_text("3060 Laptop") && !has_text(one_each));
  CHECK_THAT(user.succeed({"explain", "thesis", "--arch", "rtx3060"}), has_text("28 multiprocessors"));
  CHECK_THAT(user.succeed({"explain", "thesis", "--arch", "T4", "--json"}),
             has_text("\"planned_for\": \"Tesla T4\""));
  for (const char* spelling : {"sm_86", "SM86", "8.6"})
    user.fail({"explain", "thesis", "--sync", "cluster", "--arch", spelling}, 3, "sm_90");
  user.fail(map + Words{"RTX 9999"}, 2, "H200");
}

}  // namespace
}  // namespace torus::test
