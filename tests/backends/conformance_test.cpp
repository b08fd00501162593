#include "support/conformance.hpp"

#include "support/catch.hpp"

using namespace torus::test;

TEST_CASE("every combination of policies gives the reference's bits", "[policies]") {
  CHECK(failures_in(policy_cases(), Where::emulator) == "");
}

TEST_CASE("any size, block and patch gives the reference's bits", "[placements]") {
  CHECK(failures_in(placement_cases(), Where::emulator) == "");
}

TEST_CASE("a halo gives the reference's bits", "[halo]") {
  CHECK(failures_in(halo_cases(), Where::emulator) == "");
}

TEST_CASE("the shipped models give the reference's bits", "[models]") {
  CHECK(failures_in(shipped_model_cases(), Where::emulator) == "");
}

TEST_CASE("random models give the reference's bits", "[random]") {
  CHECK(failures_in(random_cases(16), Where::emulator) == "");
}
