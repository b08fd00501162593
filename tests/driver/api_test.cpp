// Holds devices/cuda/api.hpp to the toolkit: each declaration becomes an assertion about cuda.h and nvrtc.h.
#include <fmt/format.h>

#include <regex>

#include "core/files.hpp"
#include "core/process.hpp"
#include "devices/cuda/nvrtc.hpp"
#include "devices/host/host_compiler.hpp"
#include "support/catch.hpp"
#include "support/environment.hpp"

using namespace torus;

namespace {

// `format` for each match of `pattern`, of which there must be one for each match of `beginning`.
std::string assertions(const std::string& header, const char* beginning, const char* pattern,
                       const char* format) {
  const auto matches_of = [&](const char* text) {
    const std::regex expression(text);
    return std::vector<std::smatch>(std::sregex_iterator(header.begin(), header.end(), expression), {});
  };
  const std::vector<std::smatch> matches = matches_of(pattern);
  REQUIRE_FALSE(matches.empty());
  REQUIRE(matches.size() == matches_of(beginning).size());
  std::string lines;
  for (const std::smatch& match : matches) lines += "static_assert(" + match.format(format) + ");\n";
  return lines;
}

// Each structure is declared again in a namespace, and must have the toolkit's members in the same places.
std::string structure_assertions(const std::string& header) {
  const std::regex structure(R"(\nstruct (CU\w+) \{([^}]+)\};)"), member(R"((\w+)(\[\d+\])?[,;])");
  std::string lines;
  for (std::sregex_iterator each(header.begin(), header.end(), structure), end; each != end; ++each) {
    lines +=
        each->format("namespace ours { struct $1 {$2}; }\nstatic_assert(sizeof($1) == sizeof(ours::$1));\n");
    for (std::sregex_iterator name((*each)[2].first, (*each)[2].second, member); name != end; ++name)
      lines += fmt::format(
          "static_assert(offsetof({0}, {1}) == offsetof(ours::{0}, {1}) && is_same_v<decltype({0}::{1}), "
          "decltype(ours::{0}::{1})>);\n",
          each->str(1), name->str(1));
  }
  return lines;
}

// What the compiler holds against that text of the header.
std::string objections_to(const std::string& header) {
  const TemporaryFolder folder;
  write_file(
      folder / "check.cpp",
      "#include <cuda.h>\n#include <nvrtc.h>\n#include <cstddef>\n#include <type_traits>\nusing "
      "std::is_same_v;\n" +
          structure_assertions(header) +
          assertions(header, R"(\b(CU|CUDA|NVRTC)_\w+ =[^=])", R"((\w+_\w+) = (\d+)(,| \}))", "$1 == $2") +
          assertions(header, R"(\nenum )", R"(\nenum (\w+) : (\w+))", "sizeof($1) == sizeof($2)") +
          assertions(header, R"(\nusing )", R"(\nusing (\w+) = ([^;]+);)", "is_same_v<$1, $2>") +
          assertions(header, R"(\nTORUS_DRIVER)", R"(\nTORUS_DRIVER\((\w+), ([^)]+)\);)",
                     "is_same_v<decltype($1), CUresult($2)>") +
          assertions(header, R"(\n  TORUS_NVRTC)", R"(\n  TORUS_NVRTC\((\w+), ([^)]+)\);)",
                     "is_same_v<decltype($1), nvrtcResult($2)>"));
  const ProcessResult result = run_process({host_compiler()->path, "-std=c++17", "-fsyntax-only", "-w", "-I",
                                            nvrtc_status().headers, folder / "check.cpp"});
  return result.status == 0 ? "" : "refused: " + result.err;
}

}  // namespace

TEST_CASE("the driver's and NVRTC's declarations are the toolkit's") {
  if (!host_compiler()) return test::skip_part("no C++ compiler was found");
  for (const char* name : {"cuda.h", "nvrtc.h"})
    if (!exists(nvrtc_status().headers / name)) return test::skip_part(fmt::format("{} was not found", name));
  const std::string header = read_file("framework/devices/cuda/api.hpp");
  CHECK_THAT(objections_to(header), is_empty());

  const auto changed = [&](const char* right, const char* wrong) {
    return std::regex_replace(header, std::regex(right), wrong);
  };
  CHECK_THAT(objections_to(changed("NUM_REGS = 4", "NUM_REGS = 5")), has_text("NUM_REGS"));
  CHECK_THAT(objections_to(changed("cuInit, unsigned", "cuInit, long")), has_text("cuInit"));
  CHECK_THAT(objections_to(changed("gridDimX, gridDimY", "gridDimY, gridDimX")), has_text("gridDimX"));
}
