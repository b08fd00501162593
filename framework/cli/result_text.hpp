// A run's result, for people and for scripts.
#pragma once

#include <string>

#include "api/torus.hpp"

namespace torus::cli {

std::string result_as_text(const std::string& model, const Result& result);

// Under "nonzero", it lists the nodes where the result's fields are not zero, as copy * nodes + id.
void print_result_as_json(const std::string& model, const Result& result);

}  // namespace torus::cli
