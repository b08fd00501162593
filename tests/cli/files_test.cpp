// What a user is told about loaded files, and what happens to outputs when something else gets in the way.
#include "api/torus.hpp"
#include "cli/user.hpp"

namespace torus::test {
namespace {

const std::string two_columns = "B,C\n15.38,0.459988\n1,2\n3,4\n5,8\n";
const std::string read_b =
    "read B from d.csv: 4 values, laid on the 2x2 torus in the order of ids; column 'B' of the header on "
    "line 1; left out 'C'\n";

TEST_CASE("an equation takes its inputs from the columns of one table") {
  User user;
  user.write("d.csv", two_columns);
  const Words run = run_text("size 2x2; A = B^2 + 1/K") + Words{"--load", "B=d.csv", "--load", "K=d.csv:C"};
  CHECK(user.succeed(run + Words{"--save", "A=-"}) == "238.7183697557328,1.5\n9.25,25.125\n");
  user.fail(
      run_text("size 2x2; A = K; record a = sum(A)") + Words{"--load", "K=d.csv:C", "--record", "d.csv"}, 2,
      "also an input");
}

TEST_CASE("a command says once what it read") {
  User user;
  user.write("d.csv", two_columns);
  const Words command = GENERATE(Words{"run", "--backend", "reference"},
                                 Words{"verify", "--backend", "reference"}, Words{"map"}, Words{"emit"});
  const ProcessResult result = user.type(command + Words{"-e", "size 2x2; A = B", "--load", "B=d.csv"});
  CHECK(result.status == 0);
  CHECK_THAT(result.err, has_text(read_b));
  CHECK(result.err.find("read B") == result.err.rfind("read B"));
}

TEST_CASE("the library takes the options for reading, and says once what it read") {
  User user;
  user.write("d.csv", "10\n1,5\n2,25\n");
  Run run({"m",
           "A = B",
           {{"load", "B=" + user.path("d.csv").string()},
            {"header", "yes"},
            {"decimal", "comma"},
            {"backend", "reference"}}});
  std::vector<std::string> notes;
  const Outputs outputs{.keep = {"A"}, .on_note = [&](const std::string& note) { notes.push_back(note); }};
  CHECK(run.complete(outputs).fields.at("A").values == std::vector{1.5, 2.25});
  run.complete(outputs);
  REQUIRE(notes.size() == 1);
  CHECK_THAT(notes[0], has_text("1x2 values") && has_text("decimal commas; header on line 1 ('10')"));
}

TEST_CASE("a note on the model is printed once, and changes nothing") {
  const ProcessResult result =
      User().type(run_text("size 10; record n = count(3 < x < 7)") + Words{"--record", "-"});
  CHECK(result.status == 0);
  CHECK(result.out == "round,n\n1,10\n");
  CHECK_THAT(result.err, has_text("&&"));
  CHECK(result.err.find("note:") == result.err.rfind("note:"));
}

TEST_CASE("a second run cannot write to the rows or frames of a first") {
  User user;
  const Words output = GENERATE(Words{"--record", "out.csv"}, Words{"--save", "A=out.gif"});
  const Words run = run_text(noisy) + output + Words{"--every", "1", "--rounds", "3"};
  // The first run stays alive, waiting at a pipe that is read only after the second has tried.
  user.in_shell(
      "mkfifo wait.csv\n\"$@\" --checkpoint c --save A=wait.csv >/dev/null &\n"
      "until [ -e c ] || ! kill -0 $!; do sleep 0.05; done\n"
      "\"$@\" --seed 1; status=$?\ncat wait.csv >/dev/null; wait; exit $status");
  user.fail(run, 2, "another run is writing out.");
  const std::string name = output[0] == "--record" ? "out.csv" : "out.gif", first = user.read(name);
  user.wrapper = {};
  user.succeed(run);
  CHECK((user.read(name) == first));
}

TEST_CASE("a closed pipe loses no other output") {
  User user;
  const Words piped =
      GENERATE(Words{"--save", "A=-", "--size", "200x200", "--rounds", "2", "--record", "r.csv"},
               Words{"--record", "-", "--size", "2", "--rounds", "20000"},
               Words{"--show", "A", "--every", "1", "--rounds", "400"});
  const Words run = run_text(noisy) + piped + Words{"--save", "A=a.npy", "--checkpoint", "c"};
  user.succeed(run);
  const std::string field = user.read("a.npy"), checkpoint = user.read("c");
  user.in_shell(std::string("rm a.npy c\n") + GENERATE("", "trap '' PIPE") + "\n\"$@\" | head -c 1; exit");
  user.succeed(run);
  CHECK((user.read("a.npy") == field));
  CHECK((user.read("c") == checkpoint));
}

TEST_CASE("a run whose only output has lost its reader ends") {
  User user;
  user.in_shell("\"$@\" | head -n 1; exit");
  CHECK(user.succeed(run_text(noisy) + Words{"--record", "-", "--rounds", "1e14"}) == "round,m\n");
}

TEST_CASE("the command that resumes a run can be pasted into a shell") {
  User user;
  user.in_shell(
      "exec 2>log\n"
      "(until grep -q 'of 1000000000000' log || ! kill -0 $$; do sleep 0.1; done; kill -INT $$) >/dev/null "
      "&");
  CHECK(user.type(run_text(noisy) + Words{"--rounds", "1e12", "--checkpoint", "my run (2)"}).status == 130);
  CHECK_THAT(user.read("log"), has_text("torus run --resume 'my run (2)'\n"));
}

TEST_CASE("a resumed animation has the legend and the colours of an unbroken one") {
  User user;
  const Words run = run_text("size 64x2; start A = x - 20; A = 2*A") + Words{"--every", "1"};
  user.succeed(run + Words{"--save", "A=whole.gif", "--rounds", "6"});
  user.succeed(run + Words{"--save", "A=a.gif", "--rounds", "3", "--checkpoint", "c"});
  user.fail({"run", "--resume", "c", "--backend", "reference", "--every", "1", "--save", "A=a.gif",
             "--rounds", "6"},
            0, "a.gif: the colours run from -1280 (dark violet) to 2752");
  CHECK((user.read("a.gif") == user.read("whole.gif")));
}

}  // namespace
}  // namespace torus::test
