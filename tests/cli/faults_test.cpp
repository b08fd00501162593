// Checkpoints, signals, full disks and limits.
#include <random>

#include "cli/user.hpp"
#include "formats/checkpoint.hpp"

namespace torus::test {
namespace {

const std::string noisy =
    "size 12x9; start A = uniform(); A = frac(3*A + east(A) + mean(A) + uniform()); record m = mean(A)";

// The length of a file's first lines.
std::size_t end_of_line(const std::string& text, std::uint64_t line) {
  std::size_t end = 0;
  while (line-- > 0) end = text.find('\n', end) + 1;
  return end;
}

TEST_CASE("a run resumed on other backends ends with the bits and rows of an unbroken one") {
  User user;
  user.write("k.csv", "1,2,3\n4,5,6\n");
  const Words run =
      run_text("start A = 0; A = frac(A*K + east(A) + shift + uniform()); record m = mean(A)") +
      Words{"--load", "K=k.csv", "--set", "shift=0.1", "--seed", "7", "--precision", "f32", "--copies", "2"};
  const std::string unbroken = user.digest(run + Words{"--rounds", "30", "--record", "whole.csv"});
  user.succeed(run + Words{"--rounds", "10", "--checkpoint", "c", "--record", "r.csv"});
  std::filesystem::remove(user.path("k.csv"));

  const Words resume{"run", "--resume", "c", "--checkpoint", "c", "--record", "r.csv", "--backend"};
  user.succeed(resume + Words{"shuffle", "--emulate", "--rounds", "20"});
  CHECK(user.digest(resume + Words{"cpu", "--rounds", "30"}) == unbroken);
  CHECK(user.digest(resume + Words{"reference"}) == unbroken);
  CHECK(user.read("r.csv") == user.read("whole.csv"));
}

TEST_CASE("resuming guards against mistakes") {
  User user;
  user.succeed(run_text(noisy) + Words{"--rounds", "10", "--checkpoint", "c"});
  const Words resume{"run", "--resume", "c", "--backend", "reference"};
  user.fail(resume + Words{"--rounds", "9"}, 2, "already in round 10");
  user.fail(resume + Words{"--seed", "1"}, 2, "--seed");
  user.fail(resume + Words{"thesis"}, 2, "holds its model");
  user.write("other.csv", "round,other\n1,2\n");
  user.fail(resume + Words{"--record", "other.csv"}, 2, "other columns");
  CHECK(user.read("other.csv") == "round,other\n1,2\n");
  user.write("c", user.read("c").substr(0, 200));
  user.fail(resume, 2, "c");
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
  const Words outputs{"--checkpoint", "c", "--record", "r.csv", "--every", "5", "--save", "A=a.csv"};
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
  }
  CHECK(user.read("a.csv") == field);

  user.wrapper = {};
  const Words further{"--rounds", std::to_string(round + 10)};
  CHECK(user.digest(resume + further) ==
        user.digest(run_text(noisy) + further + Words{"--record", "whole.csv", "--every", "5"}));
  CHECK((user.read("r.csv") == user.read("whole.csv")));
}

TEST_CASE("a resumed run drops rows past its checkpoint, and half a line") {
  User user;
  user.succeed(run_text(noisy) + Words{"--rounds", "9", "--record", "whole.csv"});
  user.succeed(run_text(noisy) + Words{"--rounds", "3", "--checkpoint", "c"});
  const std::string whole = user.read("whole.csv");
  user.write("r.csv", whole.substr(0, end_of_line(whole, 6) + 4));
  user.succeed({"run", "--resume", "c", "--backend", "reference", "--rounds", "9", "--record", "r.csv"});
  CHECK(user.read("r.csv") == whole);
}

TEST_CASE("a full disk fails the run and keeps the earlier file") {
  User user;
  user.in_shell("ulimit -f 1");
  user.write("out.csv", "earlier");
  const Words run = run_text(noisy) + Words{"--rounds", "500"};
  user.fail(run + Words{"--save", "A=out.csv"}, 1, "out.csv");
  user.fail(run + Words{"--record", "out.csv"}, 1, "out.csv");
  user.fail(run + Words{"--checkpoint", "out.csv"}, 1, "out.csv");
  CHECK(user.read("out.csv") == "earlier");

  user.fail(run + Words{"--size", "1", "--checkpoint", "c", "--record", "r.csv", "--every", "1"}, 1,
            "rows are intact");
  CHECK(user.read("r.csv").ends_with('\n'));

  user.in_shell("exec >/dev/full");
  user.fail(run, 1, "standard output");
}

TEST_CASE("input past the limits is refused within 2 GiB") {
  User user;
#ifndef __SANITIZE_ADDRESS__  // which reserves terabytes of addresses
  user.in_shell("ulimit -v 2097152");
  user.fail(run_text(noisy) + Words{"--size", "20000x20000"}, 3, "GiB");
#endif
  user.write("deep.torus", "A = " + std::string(100'000, '(') + "1" + std::string(100'000, ')'));
  user.fail({"run", "deep.torus"}, 2, "deep.torus");

  std::string terms = "A = x";
  for (int i = 0; i < 1'000'000; ++i) terms += "+x";
  user.write("long.torus", terms);
  user.fail({"run", "long.torus"}, 2, "limit");

  user.fail({"run", "thesis", "--size", "4294967296x4294967296"}, 2, "limit");
  user.fail({"run", "thesis", "--copies", "1e9"}, 2, "limit");
  user.fail({"run", "thesis", "--rounds", "1e30"}, 2, "limit");

  const std::string header = "{'descr': '<f8', 'fortran_order': False, 'shape': (100000, 100000), }\n";
  user.write("big.npy",
             std::string("\x93NUMPY\x01\x00", 8) + static_cast<char>(header.size()) + '\0' + header);
  user.fail(run_text("A = B") + Words{"--load", "B=big.npy"}, 2, "big.npy");
}

}  // namespace
}  // namespace torus::test
