// A libFuzzer entry point per file reader. run.sh links each in turn as LLVMFuzzerTestOneInput.
#pragma once

#include <cstddef>
#include <cstdint>

extern "C" {
int fuzz_field_csv(const std::uint8_t* data, std::size_t size);
int fuzz_told_csv(const std::uint8_t* data, std::size_t size);
int fuzz_table(const std::uint8_t* data, std::size_t size);
int fuzz_npy(const std::uint8_t* data, std::size_t size);
int fuzz_npz(const std::uint8_t* data, std::size_t size);
int fuzz_rle(const std::uint8_t* data, std::size_t size);
int fuzz_png(const std::uint8_t* data, std::size_t size);
int fuzz_gif(const std::uint8_t* data, std::size_t size);
int fuzz_checkpoint(const std::uint8_t* data, std::size_t size);
}
