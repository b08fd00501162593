#include "backends/compiled/launcher.hpp"

#include <algorithm>
#include <chrono>

#include "core/interrupt.hpp"
#include "kernels/skeleton/stages.cuh"

namespace torus {
namespace {

bool looks_at_round(const Plan& plan) {
  for (int index = 0; index <= plan.exchanges(); ++index)
    for (const ValueId id : plan.work_of(index)) {
      const Value& value = plan.graph[id];
      if (value.kind == Kind::stopped || value.op == Op::round || value.op == Op::uniform ||
          value.op == Op::normal)
        return true;
    }
  return false;
}

}  // namespace

Launcher::Launcher(Device& device, FieldMemory& memory, KernelSpec spec)
    : device_(device),
      memory_(memory),
      spec_(std::move(spec)),
      workspace_(memory.allocate(spec_.works_in_place() ? 0 : spec_.global_bytes)) {
  const auto start = std::chrono::steady_clock::now();
  KernelCode code = kernel_code(spec_, device.platform());
  if (spec_.style == Style::plain) plain_.emplace(memory, plain::write_kernel(spec_));
  kernel_ = device.load(code);
  source_ = std::move(code.text);
  load_seconds_ = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void Launcher::prepare(kernel::Arguments& args, std::array<char*, 2> written) {
  if (plain_) return;
  args.workspace = spec_.works_in_place() ? static_cast<char*>(args.out) : workspace_.get();
  args.hop = -1;
  device_.clear(args.workspace, spec_.global_bytes);
  if (spec_.mails_rims()) device_.clear(args.out, memory_.bytes_for(std::ssize(spec_.plan->goals.state)));
  for (char* buffer : written)
    if (buffer)
      device_.clear(buffer + memory_.bytes_for(spec_.plan->slots()),
                    memory_.bytes_for(spec_.plan->scatter_slots()));
}

// Each sweep reads one buffer and writes the other.
std::int64_t Launcher::sweeps_in(Stretch stretch) const {
  if (spec_.works_in_place()) return 0;
  if (spec_.renews_rims() && !spec_.mails_rims()) return 1;
  if (spec_.placement.halo > 1) return divide_up(stretch.rounds, spec_.placement.halo);
  const std::int64_t exchanges = spec_.plan->exchanges();
  return exchanges == 0 ? stretch.rounds : exchanges * stretch.rounds + (stretch.enters ? 1 : 0);
}

void Launcher::start(kernel::Arguments args) {
  void* parameter = &args;
  kernel_->launch(0, &parameter);
}

void Launcher::launch(kernel::Arguments args, bool interruptible) {
  for (args.first_block = 0; static_cast<std::int64_t>(args.first_block) < spec_.workers();
       args.first_block += spec_.blocks) {
    if (interruptible && args.first_block > 0) {
      memory_.get_array<kernel::Status>(args.status, 1);  // waits for the slice before
      throw_if_interrupted();
    }
    start(args);
  }
}

void Launcher::launch_stretch(kernel::Arguments args, Stretch stretch) {
  const Plan& plan = *spec_.plan;
  const auto sweep = [&] {
    launch(args);
    std::swap(args.in, args.out);
  };
  const auto run_stage = [&](int stage) {
    args.stage = stage;
    const int phase = std::min(stage, plan.exchanges());
    const bool hops = phase > 0 && plan.phases[phase - 1].summaries > 0 && !spec_.without.summary;
    for (args.hop = 0; hops && args.hop < spec_.hop_count(); ++args.hop) launch(args);
    args.hop = -1;
    sweep();
  };
  for (args.turn = 0; args.turn < stretch.rounds; args.turn += spec_.placement.halo) {
    args.rounds = std::min<std::uint32_t>(spec_.placement.halo, stretch.rounds - args.turn);
    if (spec_.placement.halo > 1) {
      sweep();
    } else {
      kernel::stages_of_round(plan.exchanges(), stretch.enters && args.turn == 0,
                              stretch.leaves && args.turn + 1 == stretch.rounds, run_stage);
    }
  }
}

// A recording's arguments are fixed, so it is told its first round through Status::rounds_before.
std::function<void()> Launcher::replays(kernel::Arguments args, std::uint64_t done, std::uint32_t rounds) {
  // Boards take turns by twos and tallies by threes, so stretches of sixes all start alike.
  const std::int64_t launches = std::max(1, spec_.plan->exchanges()) * (1 + spec_.hop_count());
  const auto longest =
      static_cast<std::uint32_t>(6 * std::clamp<std::int64_t>(80 / launches, 1, 20) * spec_.placement.halo);
  constexpr std::size_t most_recordings = 32;
  if (recordings_.size() > most_recordings) recordings_.clear();

  args.round = 1;
  std::vector<const std::function<void()>*> sequence;
  for (std::uint32_t left = rounds; left > 0;) {
    const Stretch stretch{std::min(left, longest), left == rounds, left <= longest};
    auto& recording = recordings_[{args.in, stretch.rounds, stretch.enters, stretch.leaves}];
    if (!recording) recording = device_.record([=, this] { launch_stretch(args, stretch); });
    sequence.push_back(&recording);
    if (sweeps_in(stretch) % 2 != 0) std::swap(args.in, args.out);
    left -= stretch.rounds;
  }
  return [=, this, tells_round = looks_at_round(*spec_.plan)] {
    kernel::u64 before = done;
    for (const auto* recording : sequence) {
      if (tells_round) device_.upload(&args.status->rounds_before, &before, sizeof before);
      (*recording)();
      before += longest;
    }
  };
}

std::function<void()> Launcher::rounds(kernel::Arguments& args, std::uint64_t done, std::uint32_t rounds) {
  args.round = done + 1;
  args.rounds = rounds;
  const Stretch whole{rounds, true, true};
  std::function<void()> work = [this, args, whole] { launch_stretch(args, whole); };
  if (plain_) {
    work = [this, each = args]() {
      kernel::Arguments now = each;
      for (; now.round < each.round + (spec_.is_persistent() ? 1 : each.rounds); ++now.round)
        plain_->run(*kernel_, now);
    };
  } else if (spec_.is_persistent()) {
    work = [this, args] { start(args); };
  } else if (spec_.sync->launch == Launch::graph) {
    work = replays(args, done, rounds);
  }
  if (sweeps_in(whole) % 2 != 0) std::swap(args.in, args.out);
  return work;
}

void Launcher::once(kernel::Arguments args, std::array<char*, 2> written) {
  if (plain_) {
    if (!spec_.plan->goals.state.empty()) args.in = written.at(spec_.plan->exchanges() % 2);
    return plain_->run(*kernel_, args);
  }
  prepare(args, written);
  for (args.stage = 0; args.stage <= spec_.plan->exchanges(); ++args.stage) {
    args.out = written.at(args.stage % 2);
    launch(args, true);
    args.in = args.out;
  }
}

}  // namespace torus
