// Asking an experiment's question of another model, or in another precision.
#pragma once

#include <functional>

#include "measure/sweep/experiment.hpp"

namespace torus::measure {

struct Substitution {
  std::optional<ModelSource> model;  // for the sweeps that name none of their own
  std::optional<Precision> precision;
};

// Sizes and tiles take the model's dimensions and keep their volume. Points that then coincide are merged,
// and figures and numbers follow their rows. An experiment that cannot take the substitution is left out, and
// `note` is told of that and of all else that a reader would not guess. Rejects it if none is left.
std::vector<Experiment> substituted(const std::vector<Experiment>& experiments,
                                    const Substitution& substitution,
                                    const std::function<void(const std::string&)>& note);

}  // namespace torus::measure
