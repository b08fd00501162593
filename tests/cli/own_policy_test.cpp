// A sync of the user's own, as a file.
#include <boost/algorithm/string/replace.hpp>

#include "cli/user.hpp"
#include "support/conformance.hpp"

namespace torus::test {
namespace {

std::string example_with(const std::string& right, const std::string& wrong) {
  const std::string text = read_file(example_sync);
  REQUIRE_THAT(text, has_text(right));
  return boost::replace_first_copy(text, right, wrong);
}

Words verify_with(const std::string& sync) {
  return {"verify",    "thesis", "--size",    "40x20",  "--rounds", "9",
          "--backend", "shared", "--emulate", "--sync", sync};
}

TEST_CASE("a copy of the example works under any name, and as Windows saves it") {
  User user;
  const std::string name = "my \"own\" sync.cuh";
  user.write(name, "\xef\xbb\xbf" + boost::replace_all_copy(read_file(example_sync), "\n", "\r\n"));
  CHECK_THAT(user.succeed(verify_with(name)), has_text("the same bits"));
  CHECK_THAT(user.succeed({"emit", "thesis", "--backend", "shared", "--sync", name}), has_text("arrivals"));
}

TEST_CASE("a barrier that does not wait fails to verify, and one that never ends says so") {
  User user;
  user.write("mine.cuh", example_with("count < all_here", "count < all_here && false"));
  CHECK_THAT(user.type(verify_with("mine.cuh")).out, has_text("in round"));
  user.write("mine.cuh", example_with("count < all_here", "count <= all_here"));
  const ProcessResult result = user.type(verify_with("mine.cuh"));
  CHECK(result.status == 1);
  CHECK_THAT(result.out + result.err, has_text("the emulated kernel"));
}

TEST_CASE("mistakes in a policy are shown in the user's file") {
  User user;
  const Words run{"run", "thesis", "--size", "8x8", "--backend", "shared", "--emulate", "--sync", "mine.cuh"};
  user.fail(run, 2, "mine.cuh");
  const std::string text = example_with("atomicAdd(&arrivals", "atomicAdd(&arivals");
  user.write("mine.cuh", text);
  const auto line = 1 + std::ranges::count(text.substr(0, text.find("arivals")), '\n');
  user.fail(run, 2, "mine.cuh:" + std::to_string(line));
  user.fail(run, 2, "error: mine.cuh does not compile");
  user.write("mine.cuh", example_with("static void finish", "static void end"));
  user.fail(run, 2, "in the kernel that uses it");
  user.write("mine.cuh", example_with("atomicAdd(&arrivals", "atomicAdd(&arrivals + (u64{1} << 44)"));
  user.fail(verify_with("mine.cuh"), 1, "memory that it does not own");
  user.write("mine.cuh", example_with("Launch::cooperative", "Launch::together"));
  user.fail(run, 2, "cooperative, cluster");
  user.write("mine.cuh", example_with("kernels/tuned/workspace.cuh", "helpers.cuh"));
  user.fail(run, 2, "mine.cuh:9");
}

TEST_CASE("an experiment sweeps a policy that lies beside it") {
  User user;
  std::filesystem::create_directory(user.path("work"));
  user.write("work/mine.cuh", read_file(example_sync));
  user.write("work/mine.toml", R"(title = "Mine"
question = "Is it quicker?"
model = "thesis"
[[sweep]]
backend = "shared"
sync = ["grid", "mine.cuh"]
)");
  user.type({"study", "work/mine.toml", "-o", "out", "--repeats", "3"});
  CHECK_THAT(user.read("out/mine/summary.csv"), has_text("mine.cuh"));
}

}  // namespace
}  // namespace torus::test
