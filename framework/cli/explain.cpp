#include <fmt/format.h>
#include <fmt/ranges.h>

#include "backends/inspect.hpp"
#include "cli/command.hpp"
#include "core/text.hpp"
#include "runs/inspection.hpp"

namespace torus::cli {
namespace {

void print_list(const char* heading, const std::vector<std::string>& lines) {
  if (!lines.empty()) fmt::print("{}\n  {}\n", heading, fmt::join(lines, "\n  "));
}

void print_explanation(const Explanation& round, const Choices& choices) {
  std::vector<std::string> once = round.once;
  for (std::size_t k = 0; k < round.named; ++k)
    once[k] = once_name(static_cast<std::ptrdiff_t>(k)) + " = " + once[k];
  print_list("Worked out once, at the start", once);
  print_list("In each round", round.each_round);
  print_list("Not worked out in a timed round", round.dropped);
  print_list("The same in every round, so the compiler may work it out before them", round.movable);
  fmt::print("A round has {} and {} {}.\n", counted(round.exchanges, "exchange"), round.summaries,
             round.summaries == 1 ? "summary" : "summaries");
  if (!round.only_checked.empty() && !choices.as_written)
    fmt::print("No later round needs {}: worked out only to see that it stays finite.\n",
               fmt::join(round.only_checked, ", "));
  if (!choices.as_written && (round.drops_steps || !round.once.empty() || !round.movable.empty()))
    fmt::print("--as-written works out every step in every round.\n");
  if (round.drops_records) fmt::print("--every 1 times the records too.\n");
}

void print_plan(const PlannedKernel& planned, Precision precision) {
  const GpuLimits& gpu = planned.gpu;
  fmt::print("On the {} (sm_{}) it would start as {} of {} threads, for {} multiprocessors:\n  {}\n",
             gpu.name, gpu.architecture, counted(planned.kernel.blocks, "block"),
             planned.kernel.threads_per_block, gpu.multiprocessors, planned.flags);
  if (precision == Precision::f64)
    fmt::print("Arithmetic in f64 is {} times as slow there as with --precision f32.\n", gpu.f32_per_f64);
}

int explain_model(const Arguments& arguments) {
  const Task task = task_to_explain(request_from(arguments), arguments.options);
  const Explanation round = explain_round(task.job, task.choices);
  const std::optional<PlannedKernel> planned = plan_to_explain(task, arguments.options);
  if (arguments.has("json")) {
    fmt::print("{}", explanation_as_json(round, planned));
  } else {
    print_explanation(round, task.choices);
    if (planned) print_plan(*planned, task.job.program.precision);
  }
  return 0;
}

}  // namespace

Command explain_command() {
  return {
      .name = "explain",
      .usage = "MODEL [options]",
      .summary = "Say what a timed round really works out, and what was moved or dropped",
      .details =
          "It runs nothing. The answer holds for every backend but `reference`, which works out every step.\n"
          "Numbers and params are combined as the model is read, also under --as-written.\n"
          "It is the same on every GPU; --arch adds how that one would run it.",
      .examples = {"torus explain thesis", "torus explain heat --as-written --json",
                   "torus explain thesis --arch T4"},
      .groups = {what_group(),
                 how_group(),
                 {"Another GPU", {architecture_option()}},
                 {"What comes out", {explained_records_option(), json_option()}}},
      .run = explain_model};
}

}  // namespace torus::cli
