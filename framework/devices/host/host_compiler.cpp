#include "devices/host/host_compiler.hpp"

#include <sys/utsname.h>

#include <algorithm>
#include <cstdlib>

#include "core/fail.hpp"
#include "core/files.hpp"
#include "core/process.hpp"
#include "devices/compiling.hpp"

namespace torus {
namespace {

std::optional<HostCompiler> find_host_compiler() {
  const char* chosen = std::getenv("TORUS_CXX");
  for (const std::string& name :
       chosen ? std::vector<std::string>{chosen} : std::vector<std::string>{"c++", "g++", "clang++"}) {
    const auto path = find_program(name);
    if (!path) continue;
    const ProcessResult answer = run_process({*path, "--version"});
    if (answer.status == 0) return HostCompiler{*path, answer.out.substr(0, answer.out.find('\n'))};
  }
  return std::nullopt;
}

// What the compiler makes of -march=native here. With -### it only prints the command that it would run, in
// which Clang names the current folder.
const std::string& native_target() {
  static const std::string command = run_process({std::filesystem::absolute(host_compiler()->path),
                                                  "-march=native", "-###", "-E", "-x", "c++", "/dev/null"},
                                                 {.folder = "/"})
                                         .err;
  return command;
}

std::string build_library(std::vector<std::string> command, const KernelCode& code) {
  const TemporaryFolder folder;
  write_file(folder / "kernel.cpp", code.text);
  write_file(folder / "cooperative_groups.h", "");  // kernels/platform/emulated.cuh defines its names
  command.insert(command.end(), {"-I", folder.path(), folder / "kernel.cpp", "-o", folder / "kernel.so"});
  const ProcessResult result = run_process(command, {.environment = {"LC_ALL=C"}});  // its errors are read
  if (result.status != 0 && code.has_user_code)
    reject_errors_in(result.err, code.text, "for the emulator, which has CUDA's common built-ins but no PTX");
  if (result.status != 0)
    fail(
        "{} could not compile the generated code. Set TORUS_CXX to another C++17 compiler, or use --backend "
        "reference.\n{}",
        command[0], result.err.substr(0, 4000));
  return read_file(folder / "kernel.so");
}

}  // namespace

const std::optional<HostCompiler>& host_compiler() {
  static const std::optional<HostCompiler> compiler = find_host_compiler();
  return compiler;
}

std::unique_ptr<SharedLibrary> compile_for_host(const KernelCode& code,
                                                const std::vector<std::string>& options) {
  if (!host_compiler())
    refuse(
        "this needs a C++ compiler, and none was found. Install g++, name one in TORUS_CXX, or use --backend "
        "reference");
  // Symbols are hidden, or two loaded kernels would share their constants of the same name.
  std::vector<std::string> command{host_compiler()->path,
                                   "-std=c++17",
                                   "-shared",
                                   "-fPIC",
                                   "-w",
                                   "-pipe",
                                   "-s",
                                   "-fno-strict-aliasing",
                                   "-fno-math-errno",
                                   "-fvisibility=hidden"};
  command.insert(command.end(), options.begin(), options.end());

  // A home folder may be shared by machines whose processors differ.
  utsname system{};
  uname(&system);
  std::string key = fmt::format("host\n{}\n{}\n", host_compiler()->version, system.machine);
  if (std::ranges::count(options, "-march=native") > 0) key += native_target();
  for (const std::string& word : command) key += word + " ";
  key += code.text;
  return SharedLibrary::from_bytes(compile_once(key, [&] { return build_library(command, code); }));
}

}  // namespace torus
