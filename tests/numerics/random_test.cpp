#include <array>
#include <numbers>
#include <set>

#include "numerics/functions.hpp"
#include "numerics/samples.hpp"
#include "numerics/summaries.hpp"
#include "support/catch.hpp"

namespace torus::test {
namespace {

using Words = std::array<math::u32, 4>;
constexpr math::RandomBits all_zeros{}, all_ones{{~0U, ~0U, ~0U, ~0U}};

Words words_of(math::RandomBits bits) { return std::to_array(bits.word); }
math::RandomBits drawn_by(math::u64 id, math::u64 round = 1) { return math::draw(7, 0, id, round, 0, 0); }

// Whether the mean of term(id) over many nodes is within four standard errors of `mean`.
template <class Term>
bool has_mean(Term term, double mean, double variance) {
  constexpr int nodes = 100'000;
  double sum = 0;
  for (int id = 0; id < nodes; ++id) sum += term(id);
  return std::abs(sum / nodes - mean) < 4 * std::sqrt(variance / nodes);
}

template <class Real>
math::u64 hash_of_normals() {
  math::Hash hash{};
  for (int id = 0; id < 10'000; ++id) hash.add(math::normal<Real>(drawn_by(id)), id);
  return hash.word;
}

}  // namespace

TEST_CASE("Philox4x32-10 gives the published answers", "[random]") {
  CHECK(words_of(math::philox(all_zeros, 0, 0)) == Words{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8});
  CHECK(words_of(math::philox(all_ones, ~0U, ~0U)) == Words{0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd});
}

TEST_CASE("Each bit of the seed, copy, node, round, site and pass leads to its own draw", "[random]") {
  std::set<Words> seen{words_of(math::draw(0, 0, 0, 0, 0, 0))};
  const auto is_new = [&](math::RandomBits bits) { return seen.insert(words_of(bits)).second; };
  for (int k = 0; k < 64; ++k) CHECK(is_new(math::draw(1ULL << k, 0, 0, 0, 0, 0)));
  for (int k = 0; k < 24; ++k) CHECK(is_new(math::draw(0, 1U << k, 0, 0, 0, 0)));
  for (int k = 0; k < 40; ++k) CHECK(is_new(math::draw(0, 0, 1ULL << k, 0, 0, 0)));
  for (int k = 0; k < 48; ++k) CHECK(is_new(math::draw(0, 0, 0, 1ULL << k, 0, 0)));
  for (int k = 0; k < 16; ++k) CHECK(is_new(math::draw(0, 0, 0, 0, 1U << k, 0)));
  for (const math::u64 outer : {0ULL, math::repeat_pass(0, 0), math::repeat_pass(0, 1)}) {
    for (int pass = 0; pass < 3; ++pass)
      CHECK(is_new(math::draw(0, 0, 0, 0, 0, math::repeat_pass(outer, pass))));
  }
}

TEMPLATE_TEST_CASE("uniform() fills [0, 1) evenly and independently", "[random]", float, double) {
  CHECK(math::uniform<TestType>(all_zeros) == 0);
  CHECK(math::uniform<TestType>(all_ones) == 1 - std::numeric_limits<TestType>::epsilon());
  const auto centred = [](int id, int round = 1) {
    return math::uniform<TestType>(drawn_by(id, round)) - 0.5;
  };
  CHECK(has_mean(centred, 0, 1.0 / 12));
  CHECK(has_mean([&](int id) { return std::pow(centred(id), 2); }, 1.0 / 12, 1.0 / 180));
  CHECK(has_mean([&](int id) { return centred(id) * centred(id + 1); }, 0, 1.0 / 144));
  CHECK(has_mean([&](int id) { return centred(id) * centred(id, 2); }, 0, 1.0 / 144));
}

TEMPLATE_TEST_CASE("normal() has the moments and the distribution of a Gaussian", "[random]", float, double) {
  const auto value = [](int id) -> double { return math::normal<TestType>(drawn_by(id)); };
  CHECK(has_mean(value, 0, 1));
  CHECK(has_mean([&](int id) { return std::pow(value(id), 2); }, 1, 2));
  CHECK(has_mean([&](int id) { return std::pow(value(id), 3); }, 0, 15));
  CHECK(has_mean([&](int id) { return std::pow(value(id), 4); }, 3, 96));
  for (const double bound : {-3.0, -1.0, 0.3, 2.0}) {
    const double chance = std::erfc(-bound / std::numbers::sqrt2) / 2;
    CHECK(has_mean([&](int id) { return value(id) < bound; }, chance, chance * (1 - chance)));
  }
}

TEMPLATE_TEST_CASE("normal() is finite at the ends of its range", "[random]", float, double) {
  CHECK(std::abs(math::normal<TestType>({{0, 0, 1U << 31, 1}})) ==
        Approx(std::sqrt(130 * std::numbers::ln2)));
  CHECK(math::normal<TestType>(all_ones) == 0);
}

TEST_CASE("Both precisions draw nearly the same numbers", "[random]") {
  for (int id = 0; id < 1000; ++id) {
    const math::RandomBits bits = drawn_by(id);
    REQUIRE(math::uniform<float>(bits) == std::floor(math::uniform<double>(bits) * 0x1p23) / 0x1p23);
    REQUIRE(std::abs(math::normal<float>(bits) - math::normal<double>(bits)) < 1e-5);
  }
}

TEST_CASE("The bits of normal() have not changed", "[random]") {
  CHECK(hash_of_normals<float>() == 0x59faf32973b6e572);
  CHECK(hash_of_normals<double>() == 0x1dc5b0bf2a71c187);
}

}  // namespace torus::test
