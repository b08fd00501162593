// Taking a course to its last round, and writing what was asked for on the way.
#pragma once

#include "api/course.hpp"
#include "api/torus.hpp"

namespace torus {

// Every name and path is checked before the first round. A run that fails leaves earlier files as they were,
// except for what it wrote with its checkpoints. After Ctrl-C it writes the checkpoint, and the rows and
// frames so far.
Result complete_course(Course& course, const Outputs& outputs);

}  // namespace torus
