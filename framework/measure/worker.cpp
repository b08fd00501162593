#include "measure/worker.hpp"

#include <unistd.h>

#include <new>

#include "core/checksum.hpp"
#include "core/fail.hpp"
#include "core/files.hpp"
#include "measure/facts.hpp"
#include "measure/journal.hpp"
#include "measure/sampling.hpp"
#include "measure/stopwatch.hpp"

namespace torus::measure {
namespace {

// A GPU that has been idle needs this long to reach its working clock.
constexpr double first_warm_up_seconds = 0.1;

class Worker {
 public:
  Worker(const Assignment& assignment, const EngineMaker& make)
      : assignment_(assignment), make_(make), examiner_(make) {}

  Answer answer(const Order& order) {
    Answer answer{order.trial, order.repeat};
    try {
      Task task = as_timed(task_of(order.point));
      task.choices.without = order.without;
      if (order.repeat == 0) {
        prepare(order, task, answer);
      } else {
        time(order, task, answer);
      }
    } catch (const Error& error) {
      if (error.kind() == Error::Kind::interrupted) throw;
      // Other workers may hold the memory, or the whole card.
      const char* refused = assignment_.alone ? "skipped" : "deferred";
      answer.status = error.kind() == Error::Kind::failed ? "failed" : refused;
      answer.reason = error.what();
    } catch (const std::bad_alloc&) {
      answer.status = "failed";
      answer.reason = "out of memory on the host";
    }
    return answer;
  }

 private:
  void prepare(const Order& order, const Task& task, Answer& answer) {
    const std::unique_ptr<Engine> engine = make_(task.job, task.choices);
    if (order.without.any()) return;
    const Description description = engine->describe();
    answer.facts = facts_of(description);
    if (!description.source.empty()) answer.facts["kernel"] = keep_source(description);

    const auto resize = [&](const Size& size) {
      Point smaller = order.point;
      smaller.settings.emplace_back("size", to_string(size));
      return as_timed(task_of(smaller)).job;
    };
    const Examination examination{rounds_given(order.point, "verify-rounds"), job_identity(order.point),
                                  resize};
    update(answer.facts, facts_of(examiner_.verify(task, *engine, examination), task.job.program));
  }

  std::string keep_source(const Description& description) const {
    std::string name =
        fmt::format("kernels/{}-{}.{}", description.backend, fingerprint(description.source).substr(0, 10),
                    description.on_gpu ? "cu" : "cpp");
    write_file(std::filesystem::path(assignment_.page).parent_path() / name, description.source);
    return name;
  }

  void time(const Order& order, Task& task, Answer& answer) {
    task.choices.allocation_seed = order.seed | 1;
    const Stopwatch setup;
    const std::unique_ptr<Engine> engine = make_(task.job, task.choices);
    engine->restart();
    answer.facts["setup_seconds"] = measured_text(setup.seconds());

    Sampling sampling{order.seed, rounds_given(order.point, "rounds"), order.rough};
    const bool on_gpu = engine->describe().on_gpu;
    if (on_gpu && !gpu_is_warm_) sampling.warm_up_seconds = first_warm_up_seconds;
    gpu_is_warm_ = gpu_is_warm_ || on_gpu;
    answer.runs = take_runs(*engine, sampling);
    if (order.without.any()) return;

    require_finite_after_timing(*engine, task.job);
    if (order.repeat > 1 || order.rough) return;  // a large torus takes longer to copy than to time
    const Stopwatch copying;
    engine->state();
    answer.facts["copy_seconds"] = measured_text(copying.seconds());
  }

  const Assignment& assignment_;
  const EngineMaker& make_;
  Examiner examiner_;
  bool gpu_is_warm_ = false;
};

}  // namespace

void serve(const std::filesystem::path& assignment_file, const EngineMaker& make) {
  const Assignment assignment = read_assignment(assignment_file);
  if (assignment.orders.empty()) write_machine(assignment.page, this_machine());
  Worker worker(assignment, make);
  for (const Order& order : assignment.orders) {
    ::alarm(patience_seconds);
    const Answer answer = worker.answer(order);
    ::alarm(0);
    append_answer(assignment.page, answer);
    if (answer.status == "failed") return;
  }
}

Launcher launcher_of(const std::filesystem::path& program) {
  return [program](const std::filesystem::path& assignment) {
    return run_process({program.string(), "bench", "--serve", assignment.string()});
  };
}

Machine probe_machine(const Launcher& launch) {
  const TemporaryFolder folder;
  write_assignment(folder / "assignment.json", {.page = folder / "machine.json"});
  const ProcessResult result = launch(folder / "assignment.json");
  if (result.status != 0) fail("a worker process ended with status {}: {}", result.status, result.err);
  return read_machine(folder / "machine.json");
}

}  // namespace torus::measure
