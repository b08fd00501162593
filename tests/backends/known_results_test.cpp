#include "support/known_results.hpp"

#include "support/catch.hpp"

using namespace torus;

TEST_CASE("compiled backends give an independent program's bits for the thesis model", "[known]") {
  const std::string backend = GENERATE("shuffle", "shared", "global", "cpu");
  // The GPU's tests take every row. Here each size and precision costs three compilations.
  const auto wanted = [](const std::string& size, Precision precision) {
    return size == (precision == Precision::f64 ? "100x100" : "33x3");
  };
  CHECK(test::wrong_golden_rows({.backend = backend, .emulate = backend != "cpu"}, wanted) == "");
}

TEST_CASE("compiled backends get the edge cases right", "[known]") {
  const std::string backend = GENERATE("shuffle", "shared", "global", "cpu");
  CHECK(test::wrong_edge_cases({.backend = backend, .emulate = backend != "cpu"}) == "");
}
