// Runs that go on from a checkpoint.
#include "cli/user.hpp"

namespace torus::test {
namespace {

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

TEST_CASE("a resumed run drops rows past its checkpoint, and half a line") {
  User user;
  user.succeed(run_text(noisy) + Words{"--rounds", "9", "--record", "whole.csv"});
  user.succeed(run_text(noisy) + Words{"--rounds", "3", "--checkpoint", "c"});
  const std::string whole = user.read("whole.csv");
  user.write("r.csv", whole.substr(0, end_of_line(whole, 6) + 4));
  user.succeed({"run", "--resume", "c", "--backend", "reference", "--rounds", "9", "--record", "r.csv"});
  CHECK(user.read("r.csv") == whole);
}

TEST_CASE("a resumed run continues its animation") {
  User user;
  const auto filming = [](const char* file) {
    return Words{"--save", std::string("A=") + file, "--every", "2"};
  };
  const Words run = run_text("size 5x4; start A = 100*uniform(); A = A/2 + east(A)/4");
  const Words resume{"run", "--resume", "c", "--backend", "reference"};
  user.succeed(run + filming("whole.gif") + Words{"--rounds", "10"});
  user.succeed(run + filming("a.gif") + Words{"--rounds", "4", "--checkpoint", "c"});
  user.succeed(resume + filming("a.gif") + Words{"--rounds", "8"});
  user.succeed(resume + filming("a.gif") + Words{"--rounds", "10"});
  CHECK((user.read("a.gif") == user.read("whole.gif")));
}

TEST_CASE("a resumed run never drops rows or frames that it would not make again") {
  User user;
  const Words output = GENERATE(Words{"--record", "out.csv"}, Words{"--save", "A=out.gif", "--every", "1"});
  user.succeed(run_text(noisy) + Words{"--rounds", "3", "--checkpoint", "c"});
  user.succeed(run_text(noisy) + output + Words{"--rounds", "9"});
  user.fail(Words{"run", "--resume", "c", "--backend", "reference", "--rounds", "8"} + output, 2,
            "round 9, past this run's end");
}

TEST_CASE("rows are continued where a record shares its name with another column") {
  User user;
  const Words outputs{"--checkpoint", "c", "--record", "r.csv"};
  user.succeed(run_text("size 2; param k = copy; record k = sum(k); record math = round") + outputs +
               Words{"--copies", "2", "--math", "native"});
  user.succeed(Words{"run", "--resume", "c", "--backend", "reference", "--rounds", "2"} + outputs);
  CHECK(user.read("r.csv") ==
        "round,copy,param k,k,math,math "
        "mode\n1,0,0,0,1,native\n1,1,1,2,1,native\n2,0,0,0,2,native\n2,1,1,2,2,native\n");
}

TEST_CASE("rows reach a named pipe across checkpoints") {
  User user;
  user.in_shell("mkfifo rows.csv\n\"$@\" >/dev/null &\ncat rows.csv\nwait $!\nexit");
  CHECK(user.succeed(run_text("record r = round") +
                     Words{"--rounds", "3", "--record", "rows.csv", "--checkpoint", "c", "--every", "1"}) ==
        "round,r\n1,1\n2,2\n3,3\n");
}

}  // namespace
}  // namespace torus::test
