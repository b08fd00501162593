// Running programs as on the machine that fake_driver.cpp and fake_nvrtc.cpp play.
#pragma once

#include <string>
#include <vector>

#include "core/files.hpp"
#include "core/process.hpp"
#include "support/environment.hpp"

namespace torus::test {

using Words = std::vector<std::string>;

inline std::filesystem::path fake_libraries() { return torus_program().parent_path() / "fake-driver"; }

// The exit status, then all that the program printed.
inline std::string outcome_with(Words settings, Words words, const std::string& program = torus_program()) {
  words.insert(words.begin(), program);
  settings.insert(settings.begin(), "LD_LIBRARY_PATH=" + fake_libraries().string());
  const ProcessResult result = run_process(words, {.environment = settings});
  return "status " + std::to_string(result.status) + "\n" + result.out + result.err;
}

inline const Words run_on_gpu{"run", "yardstick", "--backend", "global"};

// A fresh copy of the fake NVRTC, of which the cache knows nothing.
class FakeToolkit {
 public:
  explicit FakeToolkit(bool has_headers = true) {
    for (const char* part : {"cuda/lib", "cuda/include"}) std::filesystem::create_directories(folder_ / part);
    std::filesystem::copy_file(fake_libraries() / "libfake_nvrtc.so", library());
    if (has_headers) write_file(home() / "include/cooperative_groups.h", "");
  }

  std::filesystem::path home() const { return folder_ / "cuda"; }
  std::string library() const { return home() / "lib/libnvrtc.so"; }
  std::string alone() const { return "TORUS_NVRTC=" + library(); }

 private:
  TemporaryFolder folder_;
};

}  // namespace torus::test
