// Ctrl-C and kill -9.
#include <random>

#include "cli/user.hpp"
#include "formats/checkpoint.hpp"
#include "formats/gif.hpp"

namespace torus::test {
namespace {

// The program's compiler becomes a script that does `meanwhile`, and then presses Ctrl-C.
void interrupt_compiling(User& user, const std::string& meanwhile = "") {
  user.write("compiler", "#!/bin/sh\ncase $1 in --version | -march=native) exit; esac\n" + meanwhile +
                             "\nkill -INT $PPID\nsleep 600\n");
  std::filesystem::permissions(user.path("compiler"), std::filesystem::perms::owner_all);
  user.process.environment = {"TORUS_CXX=./compiler"};
}

TEST_CASE("Ctrl-C while compiling writes a checkpoint, but replaces no earlier file") {
  User user;
  const Words run{"run", "-e", noisy, "--rounds", "20"}, on_cpu{"--backend", "cpu", "--record", "r.csv"},
      on_reference{"--backend", "reference"};
  const std::string unbroken = user.digest(run + on_reference + Words{"--record", "r.csv"}),
                    rows = user.read("r.csv");
  user.succeed(run_text(noisy) + Words{"--rounds", "10", "--checkpoint", "half"});
  const std::string half = user.read("half");

  interrupt_compiling(user);
  user.fail(run + on_cpu + Words{"--checkpoint", "fresh"}, 130, "torus run --resume fresh");
  user.fail(run + on_cpu + Words{"--checkpoint", "half"}, 130, "earlier files are as they were");
  user.fail(Words{"run", "--resume", "half", "--rounds", "20", "--checkpoint", "copy"} + on_cpu, 130,
            "round 10 of 20");
  CHECK((user.read("half") == half));
  CHECK(user.read("r.csv") == rows);
  for (const char* checkpoint : {"fresh", "copy"})
    CHECK(user.digest(Words{"run", "--resume", checkpoint} + on_reference) == unbroken);
}

TEST_CASE("a long compilation is not silent") {
  User user;
  user.in_shell("exec 2>log");
  interrupt_compiling(user, "until grep -q 'still compiling' log || ! kill -0 $PPID; do sleep 0.1; done");
  CHECK(user.type({"run", "-e", noisy, "--backend", "cpu"}).status == 130);
  CHECK_THAT(user.read("log"), has_text("still compiling"));
}

TEST_CASE("Ctrl-C writes the checkpoint and the rows so far, and exits 130") {
  User user;
  // The signal is sent once the progress line shows that the run is under way.
  user.in_shell(
      "exec 2>log\n"
      "(until grep -q 'of 1000000000000' log || ! kill -0 $$; do sleep 0.1; done; kill -INT $$) >/dev/null "
      "&");
  const Words rows{"--record", "r.csv", "--save", "A=a.csv"};
  CHECK(user.type(run_text(noisy) + rows + Words{"--rounds", "1e12", "--checkpoint", "c"}).status == 130);
  CHECK_THAT(user.read("log"), has_text("torus run --resume c"));
  CHECK_FALSE(user.has("a.csv"));

  user.wrapper = {};
  const Words further{"--rounds", std::to_string(read_checkpoint(user.path("c")).round + 10)};
  CHECK(user.digest(Words{"run", "--resume", "c", "--backend", "reference"} + rows + further) ==
        user.digest(run_text(noisy) + further + Words{"--record", "whole.csv"}));
  CHECK((user.read("r.csv") == user.read("whole.csv")));
}

TEST_CASE("a hundred kills at random moments lose nothing") {
  User user;
  const Words outputs{"--checkpoint", "c",       "--record", "r.csv",  "--every", "5",
                      "--save",       "A=a.csv", "--save",   "A=a.gif"};
  const Words resume = Words{"run", "--resume", "c", "--backend", "reference"} + outputs;
  user.succeed(run_text(noisy) + outputs + Words{"--rounds", "5"});
  const std::string field = user.read("a.csv");

  std::mt19937 random(1);
  std::uint64_t round = 5;
  for (int kill = 0; kill < 100; ++kill) {
    user.wrapper = {"timeout", "--foreground", "-s", "KILL", std::to_string(2 + random() % 40) + "e-3"};
    REQUIRE(user.type(resume + Words{"--rounds", "1e12"}).status == 137);
    const std::uint64_t reached = read_checkpoint(user.path("c")).round;
    REQUIRE(reached >= round);
    round = reached;
    const std::string rows = user.read("r.csv");
    REQUIRE(static_cast<std::uint64_t>(std::count(rows.begin(), rows.end(), '\n')) > round / 5);
    REQUIRE(parse_gif_outline(user.read("a.gif"), "a.gif").frames.size() > round / 5);
  }
  CHECK(user.read("a.csv") == field);

  user.wrapper = {};
  const Words further{"--rounds", std::to_string(round + 10)};
  CHECK(user.digest(resume + further) ==
        user.digest(run_text(noisy) + further +
                    Words{"--record", "whole.csv", "--every", "5", "--save", "A=whole.gif"}));
  CHECK((user.read("r.csv") == user.read("whole.csv")));
  CHECK((user.read("a.gif") == user.read("whole.gif")));
}

}  // namespace
}  // namespace torus::test
