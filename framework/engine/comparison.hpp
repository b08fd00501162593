// What two engines made of one round, and the first difference between them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "engine/engine.hpp"
#include "language/program.hpp"

namespace torus {

// A round as run by step(), and as run by advance(): those are different kernels.
struct RoundResult {
  std::uint64_t round = 0;
  State before, after;  // in round 0 both are the start
  Observation seen;
  std::optional<State> after_outputs;  // left out for a large torus
  bool finite = true;                  // as restart() and advance() reported it
};

// How far values may differ.
struct Tolerance {
  double of_fields = 0, of_records = 0;
  std::int64_t outliers = 0;  // nodes of each field that may be further off
};

// How far one round of an engine that is not exact may be from the reference's.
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

struct Difference {
  std::uint64_t round = 0;
  std::string what;  // "field A at node 5 (x=5, y=0) is 1.5, but should be 2"
};

// With no tolerance, bit for bit; all NaNs count as equal.
std::optional<Difference> first_difference(const Program& program, const RoundResult& expected,
                                           const RoundResult& found,
                                           const std::optional<Tolerance>& tolerance = std::nullopt);

}  // namespace torus
