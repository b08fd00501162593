// Lists of settings, and the points that they span.
#pragma once

#include <string>
#include <vector>

#include "runs/request.hpp"

namespace torus::measure {

// One option and the values that it takes in turn. `--set k=1,2` is the option "set" with the name "k".
struct Axis {
  std::string option, name;
  std::vector<std::string> values;

  std::string column() const { return name.empty() ? option : option + "." + name; }
};

struct Sweep {
  std::string name;  // may be empty
  ModelSource model;
  std::vector<Axis> axes;
  bool has_own_model = false;  // and not its experiment's
};

struct Point {
  ModelSource model;
  Settings settings;  // sorted by option
  std::string sweep, label;
  int number = 0;  // from 1, among all of its experiment
  int twin = 0;    // how many points before this one ask for the very same
};

// The options that a sweep has beyond those of a run.
const std::vector<Option>& timing_options();

// A run's options and those.
std::vector<Option> sweep_options();

// Adds an axis, or replaces the one for the same thing. Rejects a value that makes no sense, so that a slip
// of the keyboard costs no measuring time.
void set_axis(std::vector<Axis>& axes, Axis axis);

// Settings as typed on a command line, each with a comma list.
std::vector<Axis> axes_from(const Settings& settings);

// What becomes of a point that sweeps of one name ask for more than once.
enum class Twins { kept, merged };

// Every combination, the first axis changing slowest. Rejects more than limits::sweep_points.
std::vector<Point> points_of(const std::vector<Sweep>& sweeps, Twins twins = Twins::kept);

// The last value given for an option, or `otherwise`.
std::string setting_of(const Settings& settings, const std::string& option,
                       const std::string& otherwise = "");

// "--backend shuffle --set k=2", and back.
std::string flags_of(const Settings& settings);
Settings settings_from_flags(const std::string& flags);

// The settings that decide the result, as one text: equal for points that one oracle can verify.
std::string job_identity(const Point& point);

Task task_of(const Point& point);

// The task as it is verified and timed. Its `until` is still worked out in each round but never holds, since
// a torus that has stopped takes no time.
Task as_timed(Task task);

// The value of "rounds" or "verify-rounds"; 0 if the point leaves it open.
std::uint64_t rounds_given(const Point& point, const std::string& option);

}  // namespace torus::measure
