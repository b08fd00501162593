// Whatever befalls the cache of compiled code, the program gives the same result.
#include "cli/user.hpp"

namespace torus::test {
namespace {

TEST_CASE("a cache that is shared, damaged or unusable changes no result") {
  User user;
  const Words run{"run", "-e", "size 3x2; A = x + 10*y", "--backend", "cpu", "--save", "A=-"};
  const std::string field = "0,1,2\n10,11,12\n";
  user.process.environment = {"TORUS_CACHE=cache"};
  user.in_shell("for k in 1 2 3 4 5 6 7 8; do \"$@\" >out$k & done; wait; exit");
  user.succeed(run);
  for (int k = 1; k <= 8; ++k) CHECK(user.read("out" + std::to_string(k)) == field);

  user.wrapper = {};
  REQUIRE_FALSE(std::filesystem::is_empty(user.path("cache")));
  for (const auto& entry : std::filesystem::directory_iterator(user.path("cache"))) {
    std::string bytes = read_file(entry.path());
    bytes.replace(bytes.size() - 8000, 8000, 8000, 'x');
    write_file(entry.path(), bytes);
  }
  CHECK(user.succeed(run) == field);

  user.process.environment = {"TORUS_CACHE=out1/cache"};  // below a file, where not even root can write
  CHECK(user.succeed(run) == field);
}

}  // namespace
}  // namespace torus::test
