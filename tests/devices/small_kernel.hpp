// Kernels that are written out in a test, as a user would write them.
#pragma once

#include <string>
#include <vector>

#include "codegen/headers.hpp"
#include "devices/device.hpp"
#include "devices/emulator/emulator.hpp"

namespace torus::test {

// `file` as the user's mine.cuh, in a text for the emulator. It defines each entry as void name(int* out).
inline KernelCode emulated_text(const std::string& file, const std::vector<Entry>& entries) {
  std::string text = PastedText().include("kernels/platform/emulated.cuh").text() + "#line 1 \"mine.cuh\"\n" +
                     file + "\n#line 1000 \"kernel.cu\"\n" +
                     PastedText().include("kernels/platform/host_entries.cuh").text() + "TORUS_ENTRIES = {";
  for (const Entry& entry : entries) text += "torus::kernel::entry_of<" + entry.name + ">, ";
  return {.text = text + "};\n", .entries = entries, .stack_bytes = 64 << 10, .has_user_code = true};
}

// What a launch leaves in `count` numbers that start as zeros.
inline std::vector<int> output_of(Kernel& kernel, int entry, int count = 1) {
  std::vector<int> numbers(count);
  int* out = numbers.data();
  void* parameter = &out;
  kernel.launch(entry, &parameter);
  return numbers;
}

}  // namespace torus::test
