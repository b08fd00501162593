#include <fmt/format.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>

#include "cli/measuring.hpp"
#include "core/files.hpp"

namespace torus::cli {
namespace {

measure::Sweep sweep_from(const Arguments& arguments) {
  Request request = request_from(arguments);
  if (!arguments.has("backend"))
    request.settings.insert(request.settings.begin(), {"backend", "shuffle,shared,global"});
  for (const Option& option : measure::timing_options()) {
    if (const auto value = arguments.value(option.name)) request.settings.emplace_back(option.name, *value);
  }
  for (const std::string& name : arguments.values("both")) {
    require_one_of(name, {"as-written"}, "--both");
    request.settings.emplace_back(name, "false,true");
  }
  return {"", request.model, measure::axes_from(request.settings)};
}

// The same jobs for a machine that has no GPU.
measure::Sweep on_the_cpu(measure::Sweep sweep) {
  std::erase_if(sweep.axes, [](const measure::Axis& axis) {
    return has_option(how_options(), axis.option) && axis.option != "threads" && axis.option != "as-written";
  });
  sweep.axes.insert(sweep.axes.begin(), {"backend", "", {"cpu", "reference"}});
  return sweep;
}

int serve_as_worker(const std::string& batch_file, const std::optional<std::string>& parent) {
  // A worker left behind by `kill -9` would disturb the timings of the study that resumes.
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (parent != std::to_string(::getppid())) return 1;  // it was killed before that call
  measure::serve(batch_file);
  return 0;
}

int bench(const Arguments& arguments) {
  if (const auto batch_file = arguments.value("serve"))
    return serve_as_worker(*batch_file, arguments.value("parent"));
  measure::Study study = study_from(arguments);
  const measure::Sweep sweep = sweep_from(arguments);
  std::vector<measure::Point> points = measure::points_of({sweep});
  const bool usual = !arguments.has("backend"),
             breakdown = arguments.has("breakdown") || (usual && points.size() == 3);

  const Machine machine = measure::probe_machine(launch_worker);
  if (usual && !machine.can_use_gpu() && !arguments.has("emulate")) {
    note("no GPU can be used, so the CPU backends are timed instead");
    points = measure::points_of({sweep, on_the_cpu(sweep)});
  }
  study.experiments = {{"bench", points, breakdown, {.title = "Benchmark of " + sweep.model.name}}};
  study.folder_each = false;
  if (arguments.has("dry-run")) {
    fmt::print("{}", measure::forecast(study, machine));
    return 0;
  }

  const TemporaryFolder scratch;
  if (!arguments.has("output")) study.folder = scratch.path();
  const std::vector<measure::Results> all = measure::run_study(study, machine, launch_worker, note);
  if (arguments.has("json")) {
    print_results_as_json(all.front());
  } else {
    fmt::print("{}", measure::ranked_table(all.front()));
  }
  note(arguments.has("output") ? fmt::format("stored in {}; `{}` draws it", study.folder.string(),
                                             command_on("report", study.folder))
                               : "nothing was stored; -o DIR keeps the samples");
  return exit_status_of(all);
}

}  // namespace

Command bench_command() {
  OptionGroup timing{"What to time", measure::timing_options()};
  timing.options.push_back(
      {"breakdown", "", "Split each GPU round into compute, waiting, transport and summary"});
  timing.options.push_back({"both", "SWITCH", "Sweep a switch off and on: --both as-written"});
  return {
      .name = "bench",
      .usage = "MODEL [-o DIR] [options]",
      .summary = "Verify, then time; lists of options form a sweep",
      .details =
          "With no --backend it compares shuffle, shared and global, and breaks their rounds down. Any "
          "option of\n"
          "the first three groups takes a comma list. A point that cannot run becomes a row with its "
          "reason.\n"
          "The time of a round is the slope over runs of a few milliseconds, or of up to --rounds if that is "
          "given.\n"
          "experiments/README.md explains the method.",
      .examples = {"torus bench thesis -o results/thesis", "torus bench yardstick --sync grid,mailbox,launch",
                   "torus bench workload --backend shuffle,cpu --set work=1,16,256 --precision f32,f64"},
      .groups = {what_group(), how_group(), timing, method_group(), {"Other", {json_option()}}},
      .internal = {{"serve", "FILE", "Starts a worker of bench or study"},
                   {"parent", "PID", "Whom it works for"}},
      .run = bench};
}

}  // namespace torus::cli
