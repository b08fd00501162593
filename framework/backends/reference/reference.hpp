// The backend that the others are judged against: a plain interpreter, which shares no planning and no code
// generation with them.
#pragma once

#include <memory>

#include "engine/engine.hpp"
#include "engine/job.hpp"

namespace torus {

std::unique_ptr<Engine> make_reference_engine(const Job& job, const Choices& choices,
                                              std::vector<std::string> notes = {});

}  // namespace torus
