#pragma once

#include "engine/engine.hpp"
#include "numerics/summaries.hpp"

namespace torus {

// What a field's running totals come to.
inline Survey survey_of(const math::FieldSurvey& totals) {
  Survey survey{totals.lowest.result<double>(), totals.highest.result<double>(), totals.hash.word};
  if (totals.nonfinite.word != 0) survey.first_nonfinite = static_cast<std::int64_t>(~totals.nonfinite.word);
  return survey;
}

}  // namespace torus
