// The keys of an experiment's file that say how its results are shown.
#pragma once

#include "measure/store/results.hpp"
#include "measure/sweep/toml_section.hpp"

namespace torus::measure {

// Rejects a key at the top that is neither its own nor among `other_keys`.
Presentation presentation_in(const TomlSection& top, const std::string& name, Names other_keys);

}  // namespace torus::measure
