#include <fmt/format.h>

#include "measure/study/study.hpp"

namespace torus::measure {
namespace {

// Orders of magnitude, in seconds.
constexpr double to_start_cuda = 0.5, to_compile_and_verify = 2.5, to_time_a_small_point = 0.035;
constexpr double per_operation_interpreted = 5e-9, per_operation_on_a_core = 2.5e-10;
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

// Arithmetic or memory sets the pace, whichever is slower.
double round_seconds_on(const GpuLimits& gpu, const Row& row) {
  constexpr double operations_per_slow_one = 20;  // makes the long sum take its 30 ms on an H200
  constexpr int first_with_128_lanes = 86;        // f32 lanes in a multiprocessor; earlier ones have 64
  const double lanes = (gpu.architecture < first_with_128_lanes ? 64.0 : 128.0) * gpu.multiprocessors;
  const double per_second =
      lanes * gpu.clock_mhz * 1e6 / (row.precision == Precision::f64 ? gpu.f32_per_f64 : 1);
  const double operations =
      amount(row.nodes) * (amount(row.operations) + operations_per_slow_one * amount(row.slow_operations));
  // A driver may leave a rate untold.
  const auto seconds = [](double work, double rate) { return rate > 0 ? work / rate : 0; };
  return std::max(seconds(operations, per_second),
                  seconds(amount(row.bytes_per_round), gpu.memory_bytes_per_second));
}

Effort effort_for(const BenchmarkCase& bench, const Machine& machine, const WorkerPool& pool) {
  const Row& row = bench.row;
  const std::size_t card =
      resolve_choices({{"device", setting_of(bench.point.settings, "device", "0")}}).device;
  const bool on_gpu =
      machine.can_use_gpu() && card < machine.gpus.size() && (bench.needs_gpu() || row.backend == "auto");
  if (!row.ok() || (bench.needs_gpu() && !on_gpu)) return {};

  const double per_operation =
      row.backend == "reference" ? per_operation_interpreted : per_operation_on_a_core / machine.cpu_threads;
  const double round = on_gpu ? round_seconds_on(machine.gpus[card], row)
                              : amount(row.nodes) * amount(row.operations) * per_operation;
  const double parts = on_gpu ? 1 + static_cast<double>(bench.ablations().size()) : 1;
  const double touching = amount(row.bytes_per_round) * per_byte_touched;
  const double preparing =
      (parts * to_compile_and_verify + 3 * touching) / (pool.must_be_alone(bench.demand) ? 1 : pool.workers);
  const double rounds = round * 1e9 > slow_round_ns ? 1 : rounds_per_repeat;
  return {preparing + round, parts * (to_time_a_small_point + rounds * round) + (on_gpu ? 0 : touching)};
}

}  // namespace

std::string forecast(const Study& study, const Machine& machine) {
  const WorkerPool pool = pool_for(machine);
  std::string text;
  std::size_t points = 0;
  Effort total{1, machine.can_use_gpu() ? to_start_cuda : 0};
  for (const ExperimentShare& share : shares_of(study, machine)) {
    text += fmt::format("{}: {} points\n", share.manifest.experiment, share.cases.size());
    for (const BenchmarkCase& bench : share.cases) {
      text += fmt::format("  {} {}\n", bench.row.model, bench.row.options);
      const Effort effort = effort_for(bench, machine, pool);
      total.once += effort.once;
      total.per_repeat += effort.per_repeat;
    }
    points += share.cases.size();
  }
  const double seconds = total.once + timing_seconds(study.method, points, total.per_repeat);
  return text + fmt::format("{} points in all; estimated time about {:.0f} s{}\n", points, seconds,
                            machine.can_use_gpu() ? "" : ", with those that need a GPU skipped");
}

}  // namespace torus::measure
