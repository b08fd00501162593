#include "backends/compiled/launcher.hpp"

#include <algorithm>

#include "codegen/kernel_source.hpp"
#include "core/host.hpp"
#include "core/interrupt.hpp"

namespace torus {
namespace {

bool looks_at_round(const Plan& plan) {
  for (int index = 0; index <= plan.exchanges(); ++index)
    for (const ValueId id : plan.work_of(index)) {
      const Value& value = plan.graph[id];
      if (value.kind == Kind::stopped || value.op == Op::round || is_random_draw(value.op)) return true;
    }
  return false;
}

}  // namespace

Launcher::Launcher(FieldMemory& memory, SharedLayout layout, std::int64_t idle_bytes)
    : memory_(memory), layout_(std::move(layout)) {
  if (!layout_->schedule->facts.works_in_place || layout_->workspace.global > idle_bytes)
    workspace_ = memory.allocate(layout_->workspace.global);
  const Stopwatch stopwatch;
  KernelCode code = kernel_code(*layout_, memory.device.platform());
  if (layout_->style == Style::plain) plain_.emplace(memory, plain::write_kernel(*layout_));
  kernel_ = memory.device.load(code);
  source_ = std::move(code.text);
  load_seconds_ = stopwatch.seconds();
}

void Launcher::clear_workspace(kernel::Arguments& args, std::array<void*, 2> written) {
  const Plan& plan = *layout_->plan;
  args.workspace = workspace_ ? workspace_.get() : static_cast<char*>(args.out);
  args.hop = -1;
  memory_.device.clear(args.workspace, layout_->workspace.global);
  if (layout_->schedule->needs_cleared_buffer(*layout_))
    memory_.device.clear(args.out, memory_.bytes_for(std::ssize(plan.goals.state)));
  for (void* buffer : written)
    if (buffer)
      memory_.device.clear(memory_.view(buffer)[plan.slots()].address,
                           memory_.bytes_for(plan.scatter_slots()));
}

void Launcher::start(kernel::Arguments args) {
  void* parameter = &args;
  kernel_->launch(0, &parameter);
}

void Launcher::launch_in_slices(kernel::Arguments args, bool is_interruptible) {
  for (std::int64_t first = 0; first < layout_->blocks_of_work(); first += layout_->grid.blocks) {
    if (is_interruptible && first > 0) {
      memory_.get_array<kernel::Status>(args.status, 1);  // waits for the slice before
      throw_if_interrupted();
    }
    args.first_block = first;
    start(args);
  }
}

void Launcher::launch_stretch(kernel::Arguments args, Stretch stretch) {
  layout_->schedule->for_each_launch(*layout_, stretch, [&](const LaunchStep& step) {
    std::tie(args.turn, args.rounds, args.stage, args.hop) =
        std::tie(step.turn, step.rounds, step.stage, step.hop);
    launch_in_slices(args);
    if (step.hop < 0) std::swap(args.in, args.out);
  });
}

// A recording's arguments are fixed, so it is told its first round through Status::rounds_before.
std::function<void()> Launcher::replays(kernel::Arguments args) {
  constexpr std::size_t most_recordings = 32;
  if (recordings_.size() > most_recordings) recordings_.clear();

  const std::uint32_t longest = layout_->rounds_per_graph();
  const kernel::u64 done = std::exchange(args.round, 1) - 1;
  std::vector<const std::function<void()>*> sequence;
  for (std::uint32_t left = args.rounds; left > 0;) {
    const Stretch stretch{std::min(left, longest), left == args.rounds, left <= longest};
    auto& recording = recordings_[{args.in, stretch.rounds, stretch.enters, stretch.leaves}];
    if (!recording) recording = memory_.device.record([=, this] { launch_stretch(args, stretch); });
    sequence.push_back(&recording);
    if (layout_->schedule->flips(*layout_, stretch) % 2 != 0) std::swap(args.in, args.out);
    left -= stretch.rounds;
  }
  return [=, this, tells_round = looks_at_round(*layout_->plan)] {
    kernel::u64 before = done;
    for (const auto* recording : sequence) {
      if (tells_round) memory_.device.upload(&args.status->rounds_before, &before, sizeof before);
      (*recording)();
      before += longest;
    }
  };
}

std::function<void()> Launcher::rounds(kernel::Arguments& args, std::uint32_t rounds) {
  args.rounds = rounds;
  if (plain_)
    return [this, args] {
      kernel::Arguments now = args;
      for (; now.round < args.round + (layout_->is_persistent() ? 1 : args.rounds); ++now.round)
        plain_->run(*kernel_, now);
    };
  clear_workspace(args, {args.in, args.out});
  std::function<void()> work = [this, args] { launch_stretch(args, {args.rounds}); };
  if (layout_->is_persistent()) work = [this, args] { start(args); };
  if (layout_->rounds_per_graph() > 0) work = replays(args);
  if (layout_->schedule->flips(*layout_, {rounds}) % 2 != 0) std::swap(args.in, args.out);
  return work;
}

void* Launcher::once(kernel::Arguments args, std::array<void*, 2> written) {
  const Plan& plan = *layout_->plan;
  if (plain_) {
    plain_->run(*kernel_, args);
    return args.in;
  }
  clear_workspace(args, written);
  // Ctrl-C must not leave a state half overwritten.
  const bool is_interruptible = plan.phases[0].inputs.empty();
  for (args.stage = 0; args.stage <= plan.exchanges(); ++args.stage) {
    args.out = written.at(args.stage % 2);
    launch_in_slices(args, is_interruptible);
    args.in = args.out;
  }
  return args.in;
}

}  // namespace torus
