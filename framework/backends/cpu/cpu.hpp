// The model compiled by the host compiler, vectorised for this processor and threaded with OpenMP.
#pragma once

#include <memory>

#include "backends/compiled/compiled_engine.hpp"

namespace torus {

std::unique_ptr<Engine> make_cpu_engine(const Job& job, const Choices& choices,
                                        std::vector<std::string> notes = {});

}  // namespace torus
