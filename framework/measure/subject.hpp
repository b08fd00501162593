// A point as it is measured, and what the evidence says about it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "measure/dispatcher.hpp"
#include "measure/results.hpp"
#include "measure/sweep.hpp"

namespace torus::measure {

struct Subject {
  Point point;
  std::string key;  // the same only for the same model text, settings and data
  Row facts;
  std::string refusal;  // why it cannot be measured on any machine; else empty
  bool breakdown = false;
  bool large = false;  // too much so for the reference to be its oracle
  bool tunes = false;  // it is `auto`, which chooses by timing
  double bytes_to_verify = 0;
};

// Rejects a model that compiles for none of the points.
std::vector<Subject> subjects_of(const std::vector<Point>& points, bool breakdown);

// A round, whole or with parts left out.
struct Part {
  std::string name;
  Ablation without;
};

// Those that a breakdown needs besides the whole.
std::vector<Part> ablations_of(const Subject& subject);

std::string trial_name(const Subject& subject, const std::string& part);

struct Findings {
  std::string status = "ok", reason;
  bool prepared = false;
  Row facts;
  RunsByRepeat runs;
  std::vector<double> setup_seconds;

  bool can_be_timed() const { return prepared && status == "ok"; }
};

Findings findings_on(const Subject& subject, const std::string& part, const Evidence& evidence);

}  // namespace torus::measure
