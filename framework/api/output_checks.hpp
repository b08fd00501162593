// What is wrong with the outputs is said before the run, not after it.
#pragma once

#include <string>

#include "api/course.hpp"
#include "api/torus.hpp"

namespace torus {

// Rejects paths that cannot be written, and options that do not go together.
void require_sound(const Outputs& outputs, const Course& course);

// Rejects an output that would overwrite the model's own file.
void require_not_the_model(const std::string& path, const ModelSource& model);

}  // namespace torus
