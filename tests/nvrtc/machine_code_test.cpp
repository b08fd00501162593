// What CUDA's own tools make of the kernels. Skipped without the toolkit's programs.
#include <fmt/format.h>

#include <regex>

#include "backends/inspect.hpp"
#include "core/files.hpp"
#include "core/process.hpp"
#include "support/catch.hpp"
#include "support/conformance.hpp"
#include "support/environment.hpp"

using namespace torus;
using namespace torus::test;

namespace {

// What the program printed. It must succeed.
std::string run_tool(std::vector<std::string> command) {
  const auto path = find_program(command[0]);
  if (!path) skip_all(command[0] + " is not on the PATH");
  command[0] = *path;
  const ProcessResult result = run_process(command);
  INFO(result.out << result.err);
  REQUIRE(result.status == 0);
  return result.out + result.err;
}

// Leaves the machine code in `folder`, and returns the assembler's report.
std::string assemble(const Case& each, int architecture, const TemporaryFolder& folder) {
  run_tool({"ptxas", "--version"});
  write_file(folder / "kernel.ptx", emit_kernel(each.job(), each.choices, Listing::ptx, architecture));
  return run_tool({"ptxas", "-v", "--fmad=false", fmt::format("-arch=sm_{}", architecture),
                   folder / "kernel.ptx", "-o", folder / "kernel.cubin"});
}

// Whether the instruction lies between a label and a jump back to it. It reads PTX and machine code alike.
bool is_in_a_loop(const std::string& listing, const std::string& instruction) {
  static const std::regex jump(R"((?:bra(?:\.uni)?\s+|BRA [^`]*`\()([.$\w]+))");
  for (std::sregex_iterator each(listing.begin(), listing.end(), jump), end; each != end; ++each)
    if (listing.find(instruction, listing.find((*each)[1].str() + ":")) <
        static_cast<std::size_t>(each->position()))
      return true;
  return false;
}

// The rounds must be the kernel's only loop.
void check_root_in_rounds(const Case& each, bool expected) {
  const TemporaryFolder folder;
  assemble(each, 86, folder);
  CHECK(is_in_a_loop(read_file(folder / "kernel.ptx"), "sqrt.rn") == expected);
  if (!find_program("nvdisasm")) return skip_part("reading the machine code needs nvdisasm on the PATH");
  const std::string listing = run_tool({"nvdisasm", "--print-code", folder / "kernel.cubin"});
  // Rare cases are subroutines behind the kernel's end.
  CHECK(is_in_a_loop(listing.substr(0, listing.rfind("EXIT")), "MUFU.RSQ64H") == expected);
}

}  // namespace

TEST_CASE("--as-written keeps a constant's root and an unread step in the machine code's loop") {
  // Left alone, the planner moves the first root, the compiler the second, and the third is dropped.
  const std::string step =
      GENERATE("A = A + sqrt(C)", "A = A + sqrt(copy + 2)", "A = sqrt(C + A); A = D; D = D + C");
  const Style style = GENERATE(Style::tuned, Style::plain);
  Case each{"start A = uniform(); start C = uniform(1, 2); start D = 0; A = A * 0.5; " + step,
            "32x8",
            {.backend = "global", .style = style},
            1,
            2};
  INFO(step << " " << to_string(style));
  check_root_in_rounds(each, false);
  each.choices.as_written = true;
  check_root_in_rounds(each, true);
}

TEST_CASE("no backend spills registers on the default layout") {
  const auto [model, size, architecture] =
      GENERATE(table<std::string, std::string, int>({{"thesis", "320x320", 75},
                                                     {"thesis", "320x320", 86},
                                                     {"thesis", "320x320", 90},
                                                     {"thesis", "1000x1000", 90},
                                                     {"gray_scott", "500x500", 90}}));
  for (const char* backend : {"shuffle", "shared", "global"}) {
    INFO(model << " " << size << " " << backend << " sm_" << architecture);
    CHECK_THAT(assemble({model, size, {.backend = backend}}, architecture, TemporaryFolder()),
               has_text(" 0 bytes spill stores"));
  }
}
