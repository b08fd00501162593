#include "measure/forecast.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "measure/crew.hpp"

namespace torus::measure {
namespace {

// Orders of magnitude, in seconds.
constexpr double to_start_cuda = 0.5, to_compile_and_verify = 2.5, to_time_a_small_point = 0.035;
constexpr double per_operation_interpreted = 5e-9, per_operation_on_a_core = 2.5e-10,
                 per_operation_on_a_gpu = 1e-12;
constexpr double per_byte_touched = 1e-9;
constexpr int rounds_per_repeat = 3;

struct Effort {
  double once = 0, per_repeat = 0;
};

// The precision is seldom reached by all points, so the time limit usually decides.
double timing_seconds(const Method& method, std::size_t points, double per_repeat) {
  if (method.repeats > 0) return method.repeats * per_repeat;
  return std::clamp(time_limit_for(method, points), fewest_for_interval * per_repeat,
                    most_repeats * per_repeat);
}

Effort effort_for(const Subject& subject, const Machine& machine, const Crew& crew) {
  const auto fact = [&](const char* column) { return number_in(subject.facts, column).value_or(0); };
  const std::string& backend = text_in(subject.facts, "backend");
  const bool on_gpu = machine.can_use_gpu() && (backend == "auto" || is_gpu_backend(backend));
  if (!subject.refusal.empty() || (is_gpu_backend(backend) && !on_gpu)) return {};

  const double per_operation = on_gpu                   ? per_operation_on_a_gpu
                               : backend == "reference" ? per_operation_interpreted
                                                        : per_operation_on_a_core / machine.cpu_threads;
  const double trials = on_gpu ? 1 + static_cast<double>(ablations_of(subject).size()) : 1;
  const double round = fact("nodes") * fact("operations") * per_operation;
  const double touching = fact("bytes_per_round") * per_byte_touched;
  const double preparing =
      (trials * to_compile_and_verify + 3 * touching) / (crew.must_be_alone(subject) ? 1 : crew.workers);
  const double rounds = round * 1e9 > slow_round_ns ? 1 : rounds_per_repeat;
  return {preparing + round, trials * (to_time_a_small_point + rounds * round) + (on_gpu ? 0 : touching)};
}

}  // namespace

std::string forecast(const Study& study, const Machine& machine) {
  const std::vector<std::vector<Point>> shares = points_in_shard(study);
  const Crew crew = crew_of(machine);
  std::string text;
  std::size_t points = 0;
  Effort total{1, machine.can_use_gpu() ? to_start_cuda : 0};
  for (std::size_t index = 0; index < shares.size(); ++index) {
    const Experiment& experiment = study.experiments[index];
    const std::vector<Subject> subjects = subjects_of(experiment.points, experiment.breakdown);
    text += fmt::format("{}: {} points\n", experiment.name, shares[index].size());
    for (const Point& point : shares[index]) {
      text += fmt::format("  {} {}\n", point.model.name, flags_of(point.settings));
      const Effort effort = effort_for(subjects[point.number - 1], machine, crew);
      total.once += effort.once;
      total.per_repeat += effort.per_repeat;
    }
    points += shares[index].size();
  }
  const double seconds = total.once + timing_seconds(study.method, points, total.per_repeat);
  return text + fmt::format("{} points in all; estimated time about {:.0f} s{}\n", points, seconds,
                            machine.can_use_gpu() ? "" : ", with those that need a GPU skipped");
}

}  // namespace torus::measure
