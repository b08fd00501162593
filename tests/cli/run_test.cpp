#include <nlohmann/json.hpp>

#include "cli/user.hpp"

namespace torus::test {
namespace {

const std::string counting = "size 3x2; start A = id; A = A + 1; record top = max(A)";

TEST_CASE("a run prints its records, ranges, digest and place") {
  const ProcessResult result = User().type(run_text(counting) + Words{"--rounds", "1e1"});
  CHECK(result.status == 0);
  CHECK(result.err.empty());
  for (const char* text :
       {"3x2 in f64, 10 rounds", "top = 15", "A from 10 to 15", "digest", "--backend reference"}) {
    CHECK_THAT(result.out, has_text(text));
  }
}

TEST_CASE("--json is one object, and `auto` names its choice") {
  const auto json = nlohmann::json::parse(User().succeed(
      {"run", "-e", counting + "; record h = histogram(A, 0, 10, 2)", "--rounds", "2", "--json"}));
  CHECK(json.at("rounds") == 2);
  CHECK(json.at("size") == "3x2");
  CHECK(json.at("backend") != "auto");
  CHECK(json.at("digest").get<std::string>().size() == 16);
  CHECK(json.at("records").dump() == R"({"h":[3,3],"top":7.0})");
}

TEST_CASE("'-' sends the CSV and nothing else to standard output") {
  User user;
  CHECK(user.succeed(run_text(counting) + Words{"--save", "A=-"}) == "1,2,3\n4,5,6\n");
  CHECK(user.succeed(run_text(counting) + Words{"--save", "A=-", "--rounds", "0"}) == "0,1,2\n3,4,5\n");
  CHECK(user.succeed(run_text(counting) + Words{"--record", "-", "--rounds", "2"}) ==
        "round,top\n1,6\n2,7\n");
  user.fail(run_text(counting) + Words{"--save", "A=-", "--json"}, 2, "standard output");
}

TEST_CASE("saved fields load again, and give the size") {
  User user;
  const std::string file = GENERATE("a.csv", "a.NPY");
  const std::string saved =
      user.succeed(run_text("size 4x3; A = uniform()") + Words{"--save", "A=" + file, "--save", "A=-"});
  CHECK(user.succeed(run_text("C = B") + Words{"--load", "B=" + file, "--save", "C=-"}) == saved);
  user.fail(run_text("size 9x9; C = B") + Words{"--load", "B=" + file}, 2, file);
}

TEST_CASE("outputs leave the digest alone") {
  User user;
  const Words run = run_text(counting) + Words{"--rounds", "7"};
  CHECK(user.digest(run) == user.digest(run + Words{"--every", "3", "--record", "r.csv", "--save", "A=a.gif",
                                                    "--save", "A=a.png", "--checkpoint", "c", "--show"}));
  CHECK(user.read("r.csv") == "round,top\n3,8\n6,11\n7,12\n");
  CHECK(user.read("a.gif").starts_with("GIF89a"));
  CHECK(user.read("a.png").substr(1, 3) == "PNG");
}

TEST_CASE("each copy has its rows, with its params, until it stops") {
  User user;
  user.succeed(run_text("size 2; param k = copy % 2 + 1; param one = 1; start A = 0; A = A + k*one\n"
                        "record a = mean(A); until mean(A) >= 3") +
               Words{"--copies", "2", "--rounds", "50", "--record", "r.csv"});
  CHECK(user.read("r.csv") == "round,copy,k,a\n1,0,1,1\n1,1,2,2\n2,0,1,2\n2,1,2,4\n3,0,1,3\n");
}

TEST_CASE("--nonzero lists nodes") {
  User user;
  const Words run = run_text("size 4x2; A = id == 6") + Words{"--nonzero", "A"};
  CHECK_THAT(user.succeed(run), has_text("\n6,2,1,1\n"));
  CHECK(nlohmann::json::parse(user.succeed(run + Words{"--json"})).at("nonzero").dump() == R"({"A":[6]})");
}

TEST_CASE("--show draws a frame every N rounds, and may stand before the model") {
  const std::string out = User().succeed(
      {"run", "--show", "life", "--size", "9x9", "--rounds", "4", "--every", "2", "--backend", "reference"});
  for (const char* text : {"in round 0\n", "in round 2\n", "in round 4\n"}) CHECK_THAT(out, has_text(text));
}

TEST_CASE("every output says when the math is native") {
  User user;
  const Words run = run_text(counting) + Words{"--math", "native"};
  CHECK_THAT(user.succeed(run + Words{"--record", "r.csv"}), has_text("--math native"));
  CHECK_THAT(user.read("r.csv"), has_text("native"));
  CHECK(nlohmann::json::parse(user.succeed(run + Words{"--json"})).at("math") == "native");
  CHECK_THAT(user.type(run + Words{"--save", "A=-"}).err, has_text("--math native"));
}

TEST_CASE("a German locale changes nothing") {
  User user;
  // The locale is built here, since few machines have it installed.
  if (!find_program("localedef") ||
      run_process({"localedef", "-i", "de_DE", "-f", "ISO-8859-1", user.path("de_DE").string()}).status !=
          0) {
    skip_part("building a German locale needs the package `locales`");
    return;
  }
  user.process.environment = {"LOCPATH=" + user.path("").string(), "LC_ALL=de_DE"};
  REQUIRE(run_process({"locale", "decimal_point"}, user.process).out == ",\n");
  CHECK(user.succeed(run_text("size 1; A = B^2 + 1/C") + Words{"--set", "B=15.38", "--set", "C=0.459988",
                                                               "--save", "A=-"}) == "238.7183697557328\n");
}

TEST_CASE("a result that is not finite fails the run and leaves earlier files alone") {
  User user;
  user.write("r.csv", "earlier");
  const Words run = run_text("size 2; start B = 15.38; B = B^2 + 2; record b = max(B)") +
                    Words{"--rounds", "1000", "--record", "r.csv", "--save", "B=b.csv"};
  user.fail(run, 1, "round 9, field B is not finite at node 0");
  CHECK(user.read("r.csv") == "earlier");
  CHECK_FALSE(user.has("b.csv"));
  user.succeed(run + Words{"--allow-nonfinite"});
  CHECK(user.read("b.csv") == "inf,inf\n");
}

TEST_CASE("mistakes are rejected before the run") {
  User user;
  const auto rejected = [&](const Words& options, const std::string& message) {
    user.fail(run_text(counting) + Words{"--rounds", "1e14"} + options, 2, message);
  };
  rejected({"--save", "A=missing/a.csv"}, "missing");
  rejected({"--record", "missing/r.csv"}, "missing");
  rejected({"--checkpoint", "."}, "folder");
  rejected({"--record", "r.npy"}, "writes CSV");
  rejected({"--set", "A=1", "B=2"}, "its own option");
  rejected({"--save", "A=a.xlsx"}, "xlsx");
  rejected({"--save", "a=a.csv"}, "did you mean 'A'");
  rejected({"--save", "a.csv"}, "NAME=VALUE");
  rejected({"--save", "A=a.gif"}, "--every");
  rejected({"--save", "A=a.csv", "--record", "./a.csv"}, "two outputs");
  rejected({"--every", "5"}, "--every");
  rejected({"--every", "0", "--record", "r.csv"}, "--every");
  rejected({"--set", "Q=1"}, "Q");
  rejected({"--precision", "f16"}, "f32");
  rejected({"--backend", "shufle"}, "shuffle");
  rejected({"--rounds", "-1"}, "whole number");
  rejected({"--round", "3"}, "Did you mean --rounds?");
  rejected({"thesis"}, "one model");
  user.fail(run_text("A = 1") + Words{"--record", "r.csv"}, 2, "needs a record");
  user.fail(run_text("A = 1") + Words{"--rounds", "0", "--save", "A=-"}, 2, "no start value");
  user.fail({"run"}, 2, "which model");
  CHECK(std::filesystem::is_empty(user.path("")));
}

TEST_CASE("no output overwrites the model, its data or another output") {
  User user;
  user.write("m.torus", counting);
  user.write("a.csv", "1,2,3\n4,5,6\n");
  std::filesystem::create_symlink("a.csv", user.path("link.csv"));
  const Words run{"run", "m.torus", "--backend", "reference", "--load", "A=a.csv"};
  for (const char* option : {"--checkpoint", "--record"})
    for (const char* file : {"./m.torus", "link.csv"})
      user.fail(run + Words{option, file}, 2, "also an input");
  user.fail({"emit", "m.torus", "-o", "m.torus"}, 2, "also an input");
  user.fail(run + Words{"--save", "A=a.csv", "--save", "A=link.csv"}, 2, "two outputs");
  CHECK(user.read("m.torus") == counting);

  user.succeed(run + Words{"--save", "A=a.csv"});
  CHECK(user.read("a.csv") == "2,3,4\n5,6,7\n");
}

TEST_CASE("a field can be saved though a record has its name") {
  User user;
  const Words run = run_text("size 2; A = x; record A = sum(A); record total = sum(A)");
  CHECK(user.succeed(run + Words{"--save", "A=-"}) == "0,1\n");
  user.fail(run + Words{"--save", "total=-"}, 2, "is a record");
}

TEST_CASE("a histogram's counts stay exact in f32") {
  CHECK(User().succeed(run_text("precision f32; size 16777217; record h = histogram(0, 0, 1, 1)") +
                       Words{"--record", "-"}) == "round,h[0]\n1,16777217\n");
}

TEST_CASE("a gap in loaded data is blamed on the data") {
  User user;
  user.write("b.csv", "1,2\n3,NaN\n");
  user.fail(run_text("A = B") + Words{"--load", "B=b.csv"}, 1, "(x=1, y=1).\nThe loaded data hold nan");
}

TEST_CASE("a model, data and options are understood as Windows, a spreadsheet and a PDF give them") {
  User user;
  std::string utf16 = "\xFF\xFE";
  for (const char16_t unit : std::u16string(u"\r\n\tA = B² − 2×C·x  \r\n"))
    utf16 += {static_cast<char>(unit), static_cast<char>(unit >> 8)};
  user.write("M.TORUS", utf16);
  user.write("B.CSV", "\uFEFFStart values\r\n\r\n\"1,5\";2\r\n3;-0,5\r\n");
  CHECK(user.succeed({"run", "M.TORUS", "--backend", "reference", "--load", "B=B.CSV", "--set", "C=−1",
                      "--size", GENERATE("2X2", "2×2", "2*2"), "--save", "A=-"}) == "2.25,6\n9,2.25\n");
}

}  // namespace
}  // namespace torus::test
