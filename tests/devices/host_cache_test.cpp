// Machines that share a cache do not share code that is tuned for one of their processors.
#include <fmt/format.h>

#include "core/files.hpp"
#include "core/process.hpp"
#include "devices/host/host_compiler.hpp"
#include "support/catch.hpp"
#include "support/environment.hpp"

using namespace torus;

TEST_CASE("the CPU's code is cached by what the compiler makes of -march=native") {
  if (!host_compiler()) return test::skip_part("no C++ compiler was found");
  // The real compiler, but for finding $FEATURE in the processor. It leaves a mark for each library that it
  // builds.
  const TemporaryFolder folder;
  write_file(folder / "compiler", fmt::format(R"(#!/bin/sh
case "$*" in *-shared*) echo >>'{0}' ;; esac
case "$*" in *-march=native*) exec '{1}' "-D$FEATURE" "$@" ;; esac
exec '{1}' "$@"
)",
                                              (folder / "marks").string(), host_compiler()->path));
  permissions(folder / "compiler", std::filesystem::perms::owner_all);
  const auto builds_with = [&](const std::string& feature, const std::filesystem::path& where) {
    write_file(folder / "marks", "");
    const ProcessResult result = run_process(
        {test::torus_program(), "run", "yardstick", "--size", "8x8", "--rounds", "1", "--backend", "cpu"},
        {.folder = where,
         .environment = {"FEATURE=" + feature, "TORUS_CXX=" + (folder / "compiler").string(),
                         "TORUS_CACHE=" + (folder / "cache").string()}});
    REQUIRE(result.status == 0);
    return read_file(folder / "marks").size();
  };
  CHECK(builds_with("SVE", ".") > 0);
  CHECK(builds_with("SVE", folder.path()) == 0);
  CHECK(builds_with("NEON", ".") > 0);
}
