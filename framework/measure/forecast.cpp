#include "measure/forecast.hpp"

#include <fmt/format.h>

#include "measure/campaign.hpp"

namespace torus::measure {
namespace {

// Orders of magnitude, in seconds.
constexpr double to_start_cuda = 1, to_compile_and_verify = 2, to_time_a_small_point = 0.04;
constexpr double per_operation_interpreted = 5e-9, per_operation_on_a_core = 5e-10,
                 per_operation_on_a_gpu = 1e-12;
constexpr double per_byte_copied = 1e-9;
constexpr int rounds_per_repeat = 3;

struct Effort {
  double preparing = 0, repeat = 0;
};

Effort effort_for(const Subject& subject, const Machine& machine) {
  const auto fact = [&](const char* column) { return number_in(subject.facts, column).value_or(0); };
  const std::string& backend = text_in(subject.facts, "backend");
  const bool on_gpu = machine.can_use_gpu() && (backend == "auto" || is_gpu_backend(backend));
  if (!subject.refusal.empty() || (is_gpu_backend(backend) && !on_gpu)) return {};

  const double per_operation = on_gpu                   ? per_operation_on_a_gpu
                               : backend == "reference" ? per_operation_interpreted
                                                        : per_operation_on_a_core / machine.cpu_threads;
  const double trials = on_gpu ? 1 + static_cast<double>(ablations_of(subject).size()) : 1;
  const double preparing =
      trials * to_compile_and_verify / (subject.solitary ? 1 : preparing_workers(machine));
  return {preparing + 3 * fact("bytes_per_round") * per_byte_copied,
          trials * (to_time_a_small_point +
                    rounds_per_repeat * fact("nodes") * fact("operations") * per_operation)};
}

}  // namespace

std::string forecast(const Study& study, const Machine& machine) {
  const std::vector<std::vector<Point>> shares = points_in_shard(study);
  const int repeats = least_repeats_for(study.method, 1);
  std::string text;
  std::size_t points = 0;
  double seconds = machine.can_use_gpu() ? (repeats + 3) * to_start_cuda : 0;
  for (std::size_t index = 0; index < shares.size(); ++index) {
    const Experiment& experiment = study.experiments[index];
    const std::vector<Subject> subjects = subjects_of(experiment.points, experiment.breakdown);
    text += fmt::format("{}: {} points\n", experiment.name, shares[index].size());
    for (const Point& point : shares[index]) {
      text += fmt::format("  {} {}\n", point.model.name, flags_of(point.settings));
      const Effort effort = effort_for(subjects[point.number - 1], machine);
      seconds += effort.preparing + repeats * effort.repeat;
    }
    points += shares[index].size();
  }
  return text + fmt::format("{} points in all; estimated time about {:.0f} s{}\n", points, seconds + 1,
                            machine.can_use_gpu() ? "" : ", with those that need a GPU skipped");
}

}  // namespace torus::measure
