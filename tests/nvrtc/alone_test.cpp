// The kernels' files, read by other compilers than the program's own.
#include "backends/inspect.hpp"
#include "core/files.hpp"
#include "core/process.hpp"
#include "core/resources.hpp"
#include "support/catch.hpp"
#include "support/conformance.hpp"
#include "support/environment.hpp"

namespace torus::test {
namespace {

std::string errors_of(const std::vector<std::string>& command) {
  const ProcessResult result = run_process(command, {.folder = "framework/kernels"});
  return result.status == 0 ? "" : "it failed: " + result.err;
}

TEST_CASE("every file of the tuned kernels compiles alone, with the flags that an editor reads") {
  std::vector<std::string> files;
  for (const auto& [name, text] : resources())
    if (name.starts_with("kernels/tuned/")) files.push_back("../" + std::string(name));
  REQUIRE(files.size() > 20);
  files.insert(files.begin(), {find_program("c++").value(), "@compile_flags.txt", "-fsyntax-only"});
  CHECK_THAT(errors_of(files), is_empty());
}

TEST_CASE("nvcc takes a policy alone, and the tuned kernel that emit prints") {
  const auto nvcc = find_program("nvcc");
  if (!nvcc) return skip_part("nvcc is not on the PATH");
  const TemporaryFolder folder;
  write_file(folder / "emitted.cu",
             emit_kernel(Case{"thesis"}.job(), {.backend = "shuffle"}, Listing::source, 86));
  for (const std::string& file : {std::string("tuned/sync/atomic_counter.cuh"),
                                  std::string("tuned/summary/tree.cuh"), (folder / "emitted.cu").string()})
    CHECK_THAT(errors_of({*nvcc, "-x", "cu", "-std=c++17", "-arch=sm_86", "-I..", "--ptx", file, "-o",
                          folder / "out.ptx"}),
               is_empty());
}

}  // namespace
}  // namespace torus::test
