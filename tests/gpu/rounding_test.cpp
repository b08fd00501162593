// A GPU's quotients and roots are worked out step by step (numerics/usual.hpp). These operands put the true
// result as near to the middle between two numbers as it can come.
#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <random>

#include "backends/backends.hpp"
#include "devices/cuda/gpu_device.hpp"
#include "support/catch.hpp"
#include "support/environment.hpp"
#include "support/model_run.hpp"

namespace torus::test {
namespace {

using Wide = __uint128_t;

// With b * middle = a * 2^(digits + 1) + k for a small k, where `middle` is odd and has digits + 1 bits.
double hard_dividend(std::uint64_t b, int digits, std::uint64_t k) {
  std::uint64_t inverse = b;
  for (int step = 0; step < 5; ++step) inverse *= 2 - b * inverse;
  const std::uint64_t modulus = std::uint64_t{2} << digits, middle = k * inverse % modulus;
  return static_cast<double>((Wide{b} * std::max(middle, modulus - middle) + (modulus >> 1)) >> (digits + 1));
}

// With middle^2 = square * 2^54 + k, for a small k that is 1 more than a multiple of 8.
double hard_square(std::int64_t k) {
  std::uint64_t middle = 1;
  for (int bit = 3; bit < 54; ++bit) middle += ((middle * middle - k) >> bit & 1) << (bit - 1);
  middle |= std::uint64_t{1} << 53;
  return static_cast<double>((Wide{middle} * middle + (std::uint64_t{1} << 53)) >> 54);
}

TEST_CASE("the hardest quotients and roots are rounded as the CPU rounds them", "[shortcuts]") {
  if (const std::string reason = why_no_gpu(); !reason.empty()) skip_all(reason);
  const Precision precision = GENERATE(Precision::f64, Precision::f32);
  const int digits = precision == Precision::f64 ? 53 : 24, binades = precision == Precision::f64 ? 500 : 40;
  const std::uint64_t all_ones = (std::uint64_t{1} << digits) - 1, fixed = all_ones / 7 * 5 | 1;
  const Size size{{1 << 20, 1, 1}, 1};
  std::array<Field, 4> fields;
  fields.fill({size, 1, precision});
  std::mt19937_64 random(1);
  for (std::int64_t id = 0; id < size.volume(); ++id) {
    const std::uint64_t b =
        id % 64 == 0 ? all_ones - id / 64 % 64 * 2 : (random() & all_ones) | (all_ones / 2 + 2) | 1;
    const int scale = static_cast<int>(random() % binades) * 2 - binades - 2 * (digits / 2);
    const double sign = id % 1000 == 0 ? -0.0 : id % 3 == 0 ? -1 : 1;
    fields[0].values.push_back(sign * std::ldexp(hard_dividend(b, digits, id / 4096 % 4 * 2 + 1), scale));
    fields[1].values.push_back(std::ldexp(id % 5 == 0 ? -1.0 : 1.0, -digits) * static_cast<double>(b));
    fields[2].values.push_back(sign * hard_dividend(fixed, digits, 2 * id + 1));
    const double square =
        std::ldexp(hard_square(8 * (id % 4096 - 2048) + 1), scale - 2 * (digits == 24 ? 14 : 0));
    fields[3].values.push_back(id % 1000 == 1                ? 0
                               : precision == Precision::f32 ? static_cast<float>(square)
                                                             : square);
  }
  // Each operand is carried, so that the round's own kernel does the work.
  const std::string number = fmt::format("{}", std::ldexp(static_cast<double>(fixed), -digits));
  Job job = job_of(
      "start Q = 0; start P = 0; start N = 0; start R = 0; A = A; B = B; C = C; V = V\n"
      "start W = 0; W = W * 0 == 0 ? (x % 2001 - 1000) / B : 0\n"
      "Q = Q * 0 == 0 ? A / B : 0; P = P * 0 == 0 ? C / " +
          number + " : 0; N = N * 0 == 0 ? C / -" + number + " : 0; R = R * 0 == 0 ? sqrt(V) : 0",
      {.size = size, .precision = precision, .loaded = {"A", "B", "C", "V"}});
  for (int field = 0; field < std::ssize(job.program.fields); ++field)
    if (const auto k = std::string("ABCV").find(job.program.fields[field].name); k != std::string::npos)
      job.loaded[field] = std::make_shared<Field>(fields.at(k));
  const auto state_on = [&](const Choices& choices) {
    const std::unique_ptr<Engine> engine = make_engine(job, choices);
    engine->restart();
    engine->advance(1);
    return engine->state().fields;
  };
  const auto right = state_on({.backend = "reference"});
  REQUIRE(right.size() == 9);
  for (const auto& [index, field] : state_on({.backend = "global", .sync = "launch"})) {
    INFO(job.program.fields[index].name << " in " << to_string(precision));
    const auto same_bits = [](double a, double b) {
      return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
    };
    const auto& values = field.values;
    CHECK(std::mismatch(values.begin(), values.end(), right.at(index).values.begin(), same_bits).first -
              values.begin() ==
          size.volume());
  }
}

}  // namespace
}  // namespace torus::test
