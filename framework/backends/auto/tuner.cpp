#include "backends/auto/tuner.hpp"

#include "backends/auto/candidates.hpp"
#include "backends/auto/remembered.hpp"
#include "backends/compiled/gpu_engine.hpp"
#include "devices/cuda/nvrtc.hpp"

namespace torus {
namespace {

Choices with_nothing_left_out(Choices choices) {
  choices.without = {};
  return choices;
}

// A user's policy may have been edited since.
bool can_remember(const Choices& choices) {
  return !choices.emulate && !is_policy_file(choices.backend) && !is_policy_file(choices.sync.value_or("")) &&
         !is_policy_file(choices.summary.value_or(""));
}

AutoChoice first_choice(const Job& job, const Choices& choices, const GpuLimits& gpu, bool remembers) {
  // The first kind of run is all in its last round's outputs, and the second ends its kernel at every
  // exchange.
  if ((!choices.timed && !carries_state(job.program) && !job.program.until) ||
      (job.part && job.part->depth == 1)) {
    Choices plain = choices;
    if (choices.backend == "auto") plain.backend = "global";
    if (!choices.names_sync()) plain.sync = "launch";
    return {.choices = plain, .is_final = true};
  }
  // Ranks cannot time candidates each for itself.
  if (job.part)
    return {.choices = choices_for(*auto_candidates(job, choices, gpu)[0].layout, choices), .is_final = true};
  const AutoMemory memory(job, choices, gpu);
  if (const std::optional<AutoChoice> before = can_remember(choices) ? memory.recall() : std::nullopt)
    return *before;
  const RankedLayout best = auto_candidates(job, with_nothing_left_out(choices), gpu)[0];
  AutoChoice choice{choices_for(*best.layout, choices), best.estimated_ns};
  if (remembers) memory.remember(choice);
  return choice;
}

// Trials cost a run little but its idle cores. The first rival takes about a second to compile.
bool repays_tuning(double round_ns, std::uint64_t rounds) {
  return round_ns * static_cast<double>(rounds) > 1e9 && rounds > 200;
}

Contest::Rules contest_for(const Job& job, const Choices& choices, const GpuLimits& gpu,
                           const AutoChoice& first) {
  const auto find_rivals = [=] {
    std::vector<SharedLayout> rivals;
    for (const RankedLayout& each : auto_candidates(job, with_nothing_left_out(choices), gpu))
      if (flags_for(choices_for(*each.layout, choices)) != flags_for(first.choices))
        rivals.push_back(each.layout);
    return rivals;
  };
  return {
      .find_rivals = find_rivals,
      .compile =
          [architecture = gpu.architecture](const Layout& layout) {
            const KernelCode code = kernel_code(layout, Platform::cuda);
            compile_for_gpu(code.text, architecture, code.math, GpuCode::machine, code.has_user_code);
          },
      .describe = [choices](const Layout& layout) { return describe_on_gpu(layout, choices); },
      .announce =
          [choices, memory = AutoMemory(job, choices, gpu)](const Layout& layout, double ns, bool is_final) {
            memory.remember({choices_for(layout, choices), ns, is_final});
          },
      .estimated_ns = first.estimated_ns};
}

// Runs the whole contest, on an engine of its own.
Choices winner_of(Contest::Rules rules, const Job& job, const Choices& asked, const Choices& first) {
  Choices winner = first;
  rules.is_awaited = true;
  rules.announce = [&, announce = rules.announce](const Layout& layout, double ns, bool is_final) {
    announce(layout, ns, is_final);
    winner = choices_for(layout, asked);
  };
  make_gpu_engine(job, with_nothing_left_out(first), nullptr, rules)->restart();
  return winner;
}

}  // namespace

Choices choose_for_gpu(const Job& job, const Choices& choices, const GpuLimits& gpu) {
  return first_choice(job, choices, gpu, false).choices;
}

std::unique_ptr<Engine> make_tuned_engine(const Job& job, const Choices& choices) {
  const GpuLimits gpu = limits_for(choices);
  const AutoChoice first = first_choice(job, choices, gpu, !choices.emulate);
  if (first.is_final || choices.emulate || !repays_tuning(first.estimated_ns, choices.expected_rounds))
    return make_gpu_engine(job, first.choices);
  const Contest::Rules rules = contest_for(job, choices, gpu, first);
  return choices.timed ? make_gpu_engine(job, winner_of(rules, job, choices, first.choices))
                       : make_gpu_engine(job, first.choices, nullptr, rules);
}

}  // namespace torus
