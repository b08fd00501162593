// Input past the limits is refused, with no more than 2 GiB of memory to do it in.
#include "cli/user.hpp"
#include "core/checksum.hpp"

namespace torus::test {
namespace {

struct UserWithTwoGibibytes : User {
  UserWithTwoGibibytes() {
#ifndef __SANITIZE_ADDRESS__  // which reserves terabytes of addresses
    in_shell("ulimit -v 2097152");
#endif
  }
};

std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

std::string big_endian(std::uint32_t value) {
  std::string bytes;
  for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(value >> shift);
  return bytes;
}

// A sound picture of 3x2 pixels, but for the sides in its header.
std::string png_claiming(std::uint32_t side) {
  std::string bytes = read_file("tests/data/palette_transparent.png");
  bytes.replace(16, 8, big_endian(side) + big_endian(side));
  return bytes.replace(29, 4, big_endian(checksum(bytes.substr(12, 17))));
}

TEST_CASE("a model past a limit is refused") {
  UserWithTwoGibibytes user;
  const auto refused = [&](const std::string& text, const std::string& message) {
    user.write("m.torus", text);
    user.fail({"run", "m.torus"}, 2, message);
  };
  refused("A = " + repeated("(", 100'000) + "1" + repeated(")", 100'000), "nesting: the limit is 200");
  refused("A = x" + repeated("+x", 1'000'000), "limit of 1.0 MiB");
  refused("A = x" + repeated("+x", 500'000), "operations: the limit is 20000");
  refused("size 4294967296x4294967296; A = x", "limit of 274877906944 nodes");
  refused("start A = 0; repeat 1e9 { A += 1 }", "limit of 1000000");
}

TEST_CASE("an option past a limit is refused") {
  UserWithTwoGibibytes user;
  user.fail({"run", "thesis", "--size", "4294967296x4294967296"}, 2, "limit of 274877906944 nodes");
  user.fail({"run", "thesis", "--copies", "1e9"}, 2, "limit of 1048576");
  user.fail({"run", "thesis", "--rounds", "1e30"}, 2, "limit of 140737488355328");
  const std::string list = "1" + repeated(",2", 1000);
  user.fail({"bench", "thesis", "--size", list, "--seed", list, "--copies", list}, 2, "10000");
  user.fail({"verify", "thesis", "--block", list, "--halo", list}, 2, "10000");
}

TEST_CASE("a header that claims more than its file holds is refused") {
  UserWithTwoGibibytes user;
  const auto refused = [&](const std::string& file, const std::string& bytes, const std::string& message) {
    user.write(file, bytes);
    user.fail(run_text("A = B") + Words{"--load", "B=" + file}, 2, message);
  };
  const std::string header = "{'descr': '<f8', 'fortran_order': False, 'shape': (100000, 100000), }\n";
  refused("a.npy", std::string("\x93NUMPY\x01\x00", 8) + static_cast<char>(header.size()) + '\0' + header,
          "claims the shape (100000, 100000), but it holds 0 values");
  refused("a.npy", std::string("\x93NUMPY\x02\x00\xFF\xFF\xFF\xFF", 12) + header,
          "cut short inside its header");
  refused("a.png", png_claiming(1'000'000), "claims 1000000x1000000 pixels");
  refused("a.png", png_claiming(100), "cut short or damaged");
  refused("a.rle", "x = 4000000000, y = 4000000000\no!", "larger than the torus");
  refused("a.rle", "x = 3, y = 3\n99999999999o!", "outside the 3x3");
  refused("a.rle", "x = 3, y = 3\nbo$2b", "cut short");
}

#ifndef __SANITIZE_ADDRESS__
TEST_CASE("what is within the limits but past the memory is refused with what it needs") {
  UserWithTwoGibibytes user;
  for (const char* backend : {"reference", "cpu"})
    user.fail({"run", "-e", noisy, "--size", "20000x20000", "--backend", backend}, 3, "GiB of memory");
  std::string histograms = "size 10x10; start A = uniform(); A = east(A)";
  for (int k = 0; k < 128; ++k)
    histograms += "; record h" + std::to_string(k) + " = histogram(A, 0, 1, 4096)";
  for (const char* backend : {"reference", "cpu", "auto"})
    user.fail({"run", "-e", histograms, "--copies", "10000", "--backend", backend}, 3,
              "recording every copy needs 78.1 GiB");
  user.write("a.rle", "x = 1, y = 1, rule = B3/S23:T20000,20000\no!");
  user.fail(run_text("A = B") + Words{"--load", "B=a.rle"}, 3, "needs 3.0 GiB of memory");
}
#endif

}  // namespace
}  // namespace torus::test
