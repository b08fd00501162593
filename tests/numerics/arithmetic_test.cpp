#include "numerics/arithmetic.hpp"

#include "numerics/samples.hpp"
#include "support/catch.hpp"

namespace torus::test {

TEMPLATE_TEST_CASE("nearest rounds as C's round does", "[arithmetic]", float, double) {
  const double epsilon = std::numeric_limits<TestType>::epsilon();
  for (const double size :
       {0.0, 0.3, 0.5 - epsilon / 4, 0.5, 1.5, 2.5, 1 / epsilon - 0.5, 1 / epsilon + 1, inf, not_a_number}) {
    CAPTURE(size);
    CHECK(identical(math::nearest<TestType>(size), std::round(size)));
    CHECK(identical(math::nearest<TestType>(-size), std::round(-size)));
  }
}

TEMPLATE_TEST_CASE("frac counts up from the floor, and sign keeps zeros", "[arithmetic]", float, double) {
  CHECK(math::frac<TestType>(2.25) == 0.25);
  CHECK(math::frac<TestType>(-2.25) == 0.75);
  CHECK(identical(math::frac<TestType>(-3), 0.0));
  CHECK(std::isnan(math::frac<TestType>(inf)));
  CHECK(math::sign(std::numeric_limits<TestType>::denorm_min()) == 1);
  CHECK(math::sign<TestType>(-inf) == -1);
  for (const double kept : {0.0, -0.0, not_a_number}) CHECK(identical(math::sign<TestType>(kept), kept));
}

TEMPLATE_TEST_CASE("min and max do not depend on the order of their arguments", "[arithmetic]", float,
                   double) {
  const TestType end = inf, rising[] = {-end, -1, -0.0, 0.0, 2, end};
  for (int i = 0; i < 6; ++i) {
    for (int j = 0; j < 6; ++j) {
      CHECK(identical(math::min(rising[i], rising[j]), rising[i < j ? i : j]));
      CHECK(identical(math::max(rising[i], rising[j]), rising[i < j ? j : i]));
    }
    for (const auto pick : {math::min<TestType>, math::max<TestType>}) {
      CHECK(std::isnan(pick(rising[i], not_a_number)));
      CHECK(std::isnan(pick(not_a_number, rising[i])));
    }
  }
}

TEMPLATE_TEST_CASE("modulo takes the divisor's sign", "[arithmetic]", float, double) {
  const auto modulo = math::modulo<TestType>;
  CHECK(modulo(-1, 100) == 99);
  CHECK(modulo(1, -100) == -99);
  CHECK(modulo(-5.5, -2) == -1.5);
  CHECK(modulo(0x1p100, 7) == 2);
  CHECK(modulo(3, inf) == 3);
  CHECK(identical(modulo(-6, 3), 0.0));
  CHECK(identical(modulo(6, -3), -0.0));
  CHECK(std::isnan(modulo(1, 0)));
  CHECK(std::isnan(modulo(inf, 2)));
}

TEMPLATE_TEST_CASE("bit reads two's complement and gives 0 out of range", "[arithmetic]", float, double) {
  const auto bit = math::bit<TestType>;
  CHECK(bit(5, 0) == 1);
  CHECK(bit(5, 1) == 0);
  CHECK(bit(5.75, 2.5) == 1);
  CHECK(bit(0x1p62, 62) == 1);
  CHECK(bit(-0.5, 63) == 1);
  CHECK(bit(-2, 0) == 0);
  for (const double k : {-1.0, 64.0, inf, not_a_number}) CHECK(bit(-1, k) == 0);
  for (const double n : {0x1p63, -inf, not_a_number}) CHECK(bit(n, 63) == 0);
}

TEMPLATE_TEST_CASE("The last bin holds both its ends", "[arithmetic]", float, double) {
  const auto bin = math::bin<TestType>;
  CHECK(identical(bin(-0.0, 8), 0.0));
  CHECK(bin(6.75, 8) == 6);
  CHECK(bin(7, 8) == 7);
  CHECK(bin(8, 8) == 7);
  for (const double outside : {-0.25, 8.25, inf, not_a_number}) CHECK(bin(outside, 8) == -1);
}

}  // namespace torus::test
