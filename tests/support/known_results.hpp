// Results that an independent program or plain reasoning gives. Each function returns a line per wrong one.
#pragma once

#include <functional>
#include <string>

#include "core/field.hpp"
#include "engine/job.hpp"

namespace torus::test {

// The thesis model's field A, against the rows of tests/data/thesis_golden.csv that are `wanted`.
std::string wrong_golden_rows(const Choices& choices,
                              const std::function<bool(const std::string& size, Precision)>& wanted);

// The places where similar tools went wrong: operators, wrapping, exact sums and overflow.
std::string wrong_edge_cases(const Choices& choices);

}  // namespace torus::test
