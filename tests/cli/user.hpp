// The real program, as a user runs it.
#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "core/files.hpp"
#include "core/process.hpp"
#include "support/catch.hpp"
#include "support/environment.hpp"

namespace torus::test {

using Words = std::vector<std::string>;

inline Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// Works in an empty folder of their own.
class User {
 public:
  ProcessOptions process{.timeout_seconds = 120};
  Words wrapper;  // a command that is given the program to start

  ProcessResult type(const Words& words) {
    process.folder = folder_.path();
    return run_process(wrapper + Words{torus_program().string()} + words, process);
  }

  // Its standard output.
  std::string succeed(const Words& words) {
    const ProcessResult result = type(words);
    INFO(result.err);
    REQUIRE(result.status == 0);
    return result.out;
  }

  void fail(const Words& words, int status, const std::string& message) {
    const ProcessResult result = type(words);
    INFO(result.err);
    CHECK(result.status == status);
    CHECK_THAT(result.err, has_text(message));
  }

  std::string digest(const Words& words) {
    const std::string out = succeed(words);
    return out.substr(out.find("digest  "), 24);
  }

  // Starts the program from a shell, after `setup`.
  void in_shell(const std::string& setup) { wrapper = {"sh", "-c", setup + "\nexec \"$@\"", "sh"}; }

  std::filesystem::path path(const std::string& name) const { return folder_ / name; }
  bool has(const std::string& name) const { return std::filesystem::exists(path(name)); }
  std::string read(const std::string& name) const { return read_file(path(name)); }
  void write(const std::string& name, const std::string& text) const { write_file(path(name), text); }

 private:
  TemporaryFolder folder_;
};

// The interpreter needs no compiling, which keeps these tests quick.
inline Words run_text(const std::string& model) { return {"run", "-e", model, "--backend", "reference"}; }

// Any slip in its state or its random numbers changes every later round.
inline const std::string noisy =
    "size 12x9; start A = uniform(); A = frac(3*A + east(A) + mean(A) + uniform()); record m = mean(A)";

}  // namespace torus::test
