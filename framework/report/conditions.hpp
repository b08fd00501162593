// What an experiment was made with: its models, and the settings that it held and varied.
#pragma once

#include "report/columns.hpp"
#include "report/document.hpp"

namespace torus::report {

// By what the rows say ran, not by what was asked for.
std::vector<Passage> conditions_of(const measure::Results& results);

std::vector<CodeListing> model_listings(const measure::Manifest& manifest);

}  // namespace torus::report
