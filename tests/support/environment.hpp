// What tests need from the machine. They run with the project's root as their working directory.
#pragma once

#include <filesystem>
#include <string>

namespace torus::test {

// Ends this test program with the status that CTest reports as skipped.
[[noreturn]] void skip_all(const std::string& reason);

// The `torus` program that was built beside this test.
std::filesystem::path torus_program();

}  // namespace torus::test
