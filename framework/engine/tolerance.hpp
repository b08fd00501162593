// How far one round of an engine that is not exact may be from the reference's.
#pragma once

#include <string>

#include "engine/comparison.hpp"
#include "engine/job.hpp"

namespace torus {

class ToleranceRule {
 public:
  explicit ToleranceRule(const Job& job);

  // All zero if the round only combines whole numbers, which no order of addition can change.
  Tolerance for_round(const RoundResult& expected) const;

  std::string in_words() const;

 private:
  double share_;          // of the round's largest value: cancellation passes its error on to smaller ones
  double largest_whole_;  // up to which sums of whole numbers are exact
  double nodes_;
  bool keeps_whole_;  // strict math, and no fraction enters the steps
  std::int64_t outliers_ = 0;
};

}  // namespace torus
