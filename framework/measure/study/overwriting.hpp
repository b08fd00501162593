// Replacing stored measurements without losing any.
#pragma once

#include "measure/study/study.hpp"

namespace torus::measure {

// Marks the old measurements in the share's folder as due to be replaced, so that a study that resumes does
// not take them for its own.
void begin_overwrite(const ExperimentShare& share);
bool is_being_overwritten(const ExperimentShare& share);
void end_overwrite(const ExperimentShare& share);

// Why these rows may not replace the stored ones, and how to go on. Empty unless a measured row would give
// way to a skipped or failed one.
std::string objection_to_overwrite(const std::filesystem::path& folder, const std::vector<Row>& rows);

}  // namespace torus::measure
