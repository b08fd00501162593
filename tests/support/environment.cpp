#include "support/environment.hpp"

#include <cstdio>
#include <cstdlib>

namespace torus::test {
namespace {

bool part_skipped = false;

}  // namespace

void skip_part(const std::string& reason) {
  std::printf("skipped: %s\n", reason.c_str());
  std::fflush(stdout);
  part_skipped = true;
}

bool any_part_skipped() { return part_skipped; }

void skip_all(const std::string& reason) {
  skip_part(reason);
  std::_Exit(status_skipped);
}

std::filesystem::path torus_program() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / "torus";
}

}  // namespace torus::test
