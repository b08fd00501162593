// What tests need from the machine. They run with the project's root as their working directory.
#pragma once

#include <filesystem>
#include <string>

namespace torus::test {

constexpr int status_skipped = 77;  // as CTest is told to read it

// Ends this test program as skipped. Only for what all of its cases need, since earlier failures are lost.
[[noreturn]] void skip_all(const std::string& reason);

// Lets the other cases run. Unless one of them fails, the program then ends as skipped.
void skip_part(const std::string& reason);
bool any_part_skipped();

// The `torus` program that was built beside this test.
std::filesystem::path torus_program();

}  // namespace torus::test
