#include "support/environment.hpp"

#include <cstdio>
#include <cstdlib>

namespace torus::test {

void skip_all(const std::string& reason) {
  std::printf("skipped: %s\n", reason.c_str());
  std::fflush(stdout);
  std::_Exit(77);
}

std::filesystem::path torus_program() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / "torus";
}

}  // namespace torus::test
