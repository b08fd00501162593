// The plans that run a program: its start, its round, and previews of a round for whoever asks.
#pragma once

#include <vector>

#include "language/program.hpp"
#include "plan/lowering.hpp"
#include "plan/plan.hpp"

namespace torus {

struct PlanOptions {
  Delivery delivery = Delivery::gather;
  bool check_finite = true;
  bool as_written = false;
  bool shows_all_fields = false;  // as Goals::shown
  bool with_records = false;      // every round also works out the records
  bool with_last_field = false;   // and stores the last field, so that a round with no other effect has one
};

// The fixed buffers hold the loaded fields, then the hoisted values, which the start saves.
struct RunPlans {
  Plan start, round;
};

RunPlans plan_run(const Program& program, const PlanOptions& options);

struct PreviewRequest {
  bool of_start = false, records = false, surveys = false;
  std::vector<int> fields;

  auto operator<=>(const PreviewRequest&) const = default;
};

// A plan that leaves the state alone, and where to find its answers. -1 marks what has no value yet.
struct PreviewPlan {
  Plan plan;
  std::vector<int> record_at;  // its figure, or its first bin
  bool has_surveys = false;    // each has its field's number
  std::vector<int> saved;      // the field in each save buffer
  int until_at = -1;
};

PreviewPlan plan_preview(const Program& program, const PreviewRequest& request, Delivery delivery);

}  // namespace torus
