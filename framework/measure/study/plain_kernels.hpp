// The kernels that a report prints in its appendix.
#pragma once

#include "measure/store/results.hpp"
#include "runs/request.hpp"

namespace torus::measure {

// The model's plain kernel for each of the three backends, planned for that machine's card but without
// touching any. Of the settings, only those count that say what the model works out.
std::vector<PlainKernel> plain_kernels_of(const ModelSource& model, Settings settings,
                                          const Machine& machine);

}  // namespace torus::measure
