#include "measure/crew.hpp"

#include <algorithm>

#include "core/memory.hpp"

namespace torus::measure {
namespace {

constexpr int most_workers = 16;
constexpr std::int64_t gpu_bytes_per_worker = std::int64_t{2} << 30;

// Every worker has room for one that is not.
bool is_bulky(const Subject& subject) { return subject.bytes_to_verify > 4e8; }

// In units of compiling a kernel, which is all that a small point takes.
double weight_of(const Chore& chore) {
  constexpr double bytes_copied_meanwhile = 2e9;
  return (chore.subject->large ? 2 : 1) + chore.subject->bytes_to_verify / bytes_copied_meanwhile;
}

}  // namespace

bool Crew::must_be_alone(const Subject& subject) const {
  return subject.tunes || (is_bulky(subject) && subject.bytes_to_verify > spare_bytes);
}

std::vector<std::vector<Chore>> Crew::share_out(const std::vector<Chore>& chores) const {
  std::vector<Chore> bulky, slight;
  double most_bytes = 1;
  for (const Chore& chore : chores) {
    if (must_be_alone(*chore.subject)) continue;
    (is_bulky(*chore.subject) ? bulky : slight).push_back(chore);
    most_bytes = std::max(most_bytes, chore.subject->bytes_to_verify);
  }
  std::vector<std::vector<Chore>> queues(workers);
  std::vector<double> loads(workers);
  const auto give = [&](std::size_t worker, const Chore& chore) {
    queues[worker].push_back(chore);
    loads[worker] += weight_of(chore);
  };

  // Bulky ones go, in unbroken stretches, to as many workers as the memory allows.
  const auto carriers = static_cast<std::size_t>(std::clamp<double>(spare_bytes / most_bytes, 1, workers));
  sort_by_job(bulky);
  for (std::size_t i = 0; i < bulky.size(); ++i) give(i * carriers / bulky.size(), bulky[i]);
  // The others are not sorted: points of one job have kernels in common, which a later one finds in the
  // cache.
  for (const Chore& chore : slight) give(std::min_element(loads.begin(), loads.end()) - loads.begin(), chore);

  std::erase_if(queues, [](const std::vector<Chore>& queue) { return queue.empty(); });
  return queues;
}

Crew crew_of(const Machine& machine) {
  std::int64_t workers = std::min(machine.cpu_threads, most_workers), bytes = available_memory();
  for (const GpuLimits& gpu : machine.gpus) {
    workers = std::min(workers, gpu.memory_bytes / gpu_bytes_per_worker);
    bytes = std::min(bytes, gpu.memory_bytes);
  }
  return {static_cast<int>(std::max<std::int64_t>(workers, 1)), static_cast<double>(bytes) / 2};
}

void sort_by_job(std::vector<Chore>& chores) {
  std::stable_sort(chores.begin(), chores.end(), [](const Chore& a, const Chore& b) {
    return job_identity(a.subject->point) < job_identity(b.subject->point);
  });
}

}  // namespace torus::measure
